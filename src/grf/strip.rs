//! Drops pictures from a container 2 file. They are often nearly all of it, so only what remains is held in memory.

use super::container::SIGNATURE;
use super::read::{self, Entry, ReadError, StoredPicture};
use std::io::BufRead;

/// The file with only the pictures to `keep`. Its checksum stays the same.
pub fn strip(input: impl BufRead, keep: impl Fn(&StoredPicture) -> bool) -> Result<Vec<u8>, ReadError> {
    let mut copy = Partial { input, kept: Vec::new(), dropped: 0 };
    let Some(head) = read::checksummed_length(copy.append(SIGNATURE.len() + 4)?) else {
        return read::error(0, "only container 2 has pictures to strip");
    };
    copy.append(head - copy.kept.len())?;
    if copy.kept.len() < head {
        return read::error(copy.kept.len(), "the file is cut short or damaged: it ends before its sprite section");
    }
    loop {
        let start = copy.kept.len();
        // An id and a size. If either is missing, reading the entry says so.
        if let &[_, _, _, _, a, b, c, d] = copy.append(8)? {
            copy.append(u32::from_le_bytes([a, b, c, d]) as usize)?;
        }
        let in_file = |error: ReadError| ReadError { offset: copy.dropped + start + error.offset, ..error };
        match read::lone_entry(&copy.kept[start..]).map_err(in_file)? {
            Some(Entry::Picture(picture)) if !keep(&picture) => copy.dropped += copy.kept.drain(start..).len(),
            Some(_) => {}
            None => break,
        }
    }
    copy.append(usize::MAX)?;
    Ok(copy.kept)
}

struct Partial<Input> {
    input: Input,
    kept: Vec<u8>,
    dropped: usize,
}

impl<Input: BufRead> Partial<Input> {
    /// Reads `count` more bytes, or as many as are left.
    fn append(&mut self, count: usize) -> Result<&[u8], ReadError> {
        let start = self.kept.len();
        while let missing @ 1.. = count - (self.kept.len() - start) {
            let block = match self.input.fill_buf() {
                Ok([]) => break,
                Ok(block) => &block[..missing.min(block.len())],
                Err(error) => return read::error(self.dropped + self.kept.len(), error.to_string()),
            };
            let size = block.len();
            self.kept.extend_from_slice(block);
            self.input.consume(size);
        }
        Ok(&self.kept[start..])
    }
}
