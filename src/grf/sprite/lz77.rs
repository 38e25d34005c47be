//! The compression of pictures: runs of up to 128 literal bytes, and copies of up to 16 earlier ones.

use super::matches::{Chains, MAX_DISTANCE, MAX_LENGTH, Match, PADDING};

const MAX_LITERALS: usize = 128;

/// No stream expands to more than this many times its size.
pub const MAX_GROWTH: usize = MAX_LENGTH / 2;

/// How many candidates a search looks at in vain. With 32, flat artwork comes out larger than from nmlc.
const TRIES: usize = 256;

const ENDS_EARLY: &str = "its compressed data end early";
const OVERSHOOTS: &str = "its compressed data run past its size";

/// Writes the codes for some data, into room that is enough for the worst case.
struct Codes<'a> {
    padded: &'a [u8],
    room: &'a mut [u8],
    length: usize,
}

impl<'a> Codes<'a> {
    /// The buffer only grows, so that it is not cleared for each picture.
    fn new(padded: &'a [u8], buffer: &'a mut Vec<u8>) -> Codes<'a> {
        let worst = padded.len() + padded.len() / MAX_LITERALS + PADDING;
        buffer.resize(buffer.len().max(worst), 0);
        Codes { padded, room: buffer, length: 0 }
    }

    #[inline(always)]
    fn literals(&mut self, from: usize, to: usize) {
        // A short run is one block of fixed size, and an empty one is simply overwritten.
        if to - from <= PADDING {
            let room = &mut self.room[self.length..][..1 + PADDING];
            room[0] = (to - from) as u8;
            room[1..].copy_from_slice(&self.padded[from..from + PADDING]);
            self.length += to - from + usize::from(to > from);
            return;
        }
        for run in self.padded[from..to].chunks(MAX_LITERALS) {
            self.room[self.length] = (run.len() % MAX_LITERALS) as u8;
            self.room[self.length + 1..][..run.len()].copy_from_slice(run);
            self.length += 1 + run.len();
        }
    }

    #[inline(always)]
    fn copy(&mut self, Match { length, distance }: Match) {
        self.room[self.length..][..2].copy_from_slice(&(((32 - length) << 11 | distance) as u16).to_be_bytes());
        self.length += 2;
    }
}

/// The three encoders take data followed by [`PADDING`], and say how many bytes of `out` the stream takes.
pub fn store(padded: &[u8], out: &mut Vec<u8>) -> usize {
    let mut codes = Codes::new(padded, out);
    codes.literals(0, padded.len() - PADDING);
    codes.length
}

/// Takes the longest copy at each position.
pub fn greedy(chains: &mut Chains, padded: &[u8], out: &mut Vec<u8>) -> usize {
    let (end, linked, mut codes) = (padded.len() - PADDING, chains.link(padded), Codes::new(padded, out));
    let (mut at, mut literals) = (0, 0);
    while let Some(candidate) = linked.next_candidate(at) {
        let Some(mut found) = linked.longest(candidate, TRIES) else {
            at = candidate + 1;
            continue;
        };
        found.length = found.length.min(end - candidate);
        codes.literals(literals, candidate);
        codes.copy(found);
        at = candidate + found.length;
        literals = at;
    }
    codes.literals(literals, end);
    codes.length
}

/// Finds the longest copy at every position, then the cheapest path through them.
pub fn cheapest(chains: &mut Chains, padded: &[u8], out: &mut Vec<u8>) -> usize {
    let end = padded.len() - PADDING;
    let linked = chains.link(padded);
    // A copy of two bytes saves the header of a literal run, but the chains know only triples.
    let mut pairs = [0u32; 1024];
    let mut steps: Vec<(u8, u16)> = (0..end)
        .map(|at| {
            let mut found = linked.longest(at, TRIES).unwrap_or_default();
            let pair = [padded[at], padded[at + 1]];
            let slot = &mut pairs[usize::from(u16::from_le_bytes(pair).wrapping_mul(40503) >> 6)];
            let before = std::mem::replace(slot, at as u32) as usize;
            if found.length < 2 && (1..=MAX_DISTANCE).contains(&(at - before)) && padded[before..][..2] == pair {
                found = Match { length: 2, distance: at - before };
            }
            (found.length.min(end - at) as u8, found.distance as u16)
        })
        .collect();

    // From the end: the cost of the rest from each of the next positions, and of the rest if it starts with literals.
    const KEPT: usize = 2 * MAX_LENGTH;
    let mut costs = [0; KEPT];
    let (mut literal_cost, mut literal_length) = (usize::MAX, MAX_LITERALS);
    for at in (0..end).rev() {
        let fresh = 2 + costs[(at + 1) % KEPT];
        (literal_cost, literal_length) = match literal_length < MAX_LITERALS && literal_cost + 1 < fresh {
            true => (literal_cost + 1, literal_length + 1),
            false => (fresh, 1),
        };
        let copies =
            (2..=usize::from(steps[at].0)).map(|length| (2 + costs[(at + length) % KEPT]) << 8 | !length & 0xFF);
        costs[at % KEPT] = match copies.min() {
            Some(best) if best >> 8 <= literal_cost => {
                steps[at].0 = !best as u8;
                best >> 8
            }
            _ => {
                steps[at] = (literal_length as u8, 0);
                literal_cost
            }
        };
    }
    let (mut at, mut codes) = (0, Codes::new(padded, out));
    while let Some(&(length, distance)) = steps.get(at) {
        let (length, distance) = (usize::from(length), usize::from(distance));
        match distance {
            0 => codes.literals(at, at + length),
            _ => codes.copy(Match { length, distance }),
        }
        at += length;
    }
    codes.length
}

/// For the code that starts with this byte: its own size, and the size that it expands to.
#[inline(always)]
fn sizes(code: u8) -> (usize, usize) {
    match code {
        0 => (1 + MAX_LITERALS, MAX_LITERALS),
        1..0x80 => (1 + usize::from(code), usize::from(code)),
        _ => (2, 32 - usize::from(code >> 3)),
    }
}

/// Replaces `out` with the `size` bytes that the whole of `stream` stands for.
pub fn expand(stream: &[u8], size: usize, out: &mut Vec<u8>) -> Result<(), &'static str> {
    out.resize(size + MAX_LITERALS, 0);
    let (mut read, mut at) = (0, 0);
    while at < size {
        let code = *stream.get(read).ok_or(ENDS_EARLY)?;
        let (taken, length) = sizes(code);
        let body = stream.get(read + 1..read + taken).ok_or(ENDS_EARLY)?;
        if code >= 0x80 {
            let distance = usize::from(code & 7) << 8 | usize::from(body[0]);
            if distance == 0 || distance > at {
                return Err("its compressed data copy from before their start");
            } else if distance >= length {
                out.copy_within(at - distance..at - distance + MAX_LENGTH, at);
            } else {
                (at..at + length).for_each(|to| out[to] = out[to - distance]);
            }
        } else if let Some(block) = stream[read + 1..].first_chunk::<16>().filter(|_| length <= 16) {
            out[at..at + 16].copy_from_slice(block);
        } else {
            out[at..at + length].copy_from_slice(body);
        }
        read += taken;
        at += length;
    }
    out.truncate(size);
    if at > size || read < stream.len() { Err(OVERSHOOTS) } else { Ok(()) }
}

/// How many bytes at the start of `bytes` expand to `size`. Container 1 does not store this.
pub fn skip(bytes: &[u8], size: usize) -> Result<usize, &'static str> {
    let (mut read, mut at) = (0, 0);
    while at < size {
        let (taken, length) = sizes(*bytes.get(read).ok_or(ENDS_EARLY)?);
        read += taken;
        at += length;
    }
    if read > bytes.len() {
        Err(ENDS_EARLY)
    } else if at > size {
        Err(OVERSHOOTS)
    } else {
        Ok(read)
    }
}

/// Appends a stream of our own with its runs of 128 literals split, as the first readers of container 1 need.
pub fn shorten_literals(stream: &[u8], out: &mut Vec<u8>) {
    let (mut copied, mut read) = (0, 0);
    while let Some(&code) = stream.get(read) {
        let next = read + sizes(code).0;
        if code == 0 {
            out.extend_from_slice(&stream[copied..read]);
            for half in stream[read + 1..next].chunks(MAX_LITERALS / 2) {
                out.push(half.len() as u8);
                out.extend_from_slice(half);
            }
            copied = next;
        }
        read = next;
    }
    out.extend_from_slice(&stream[copied..]);
}
