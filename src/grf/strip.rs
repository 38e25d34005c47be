//! Drops pictures from a container 2 file. They are often nearly all of it, so only what remains is read.

use super::container::{PSEUDO, SIGNATURE};
use super::read::{self, Entry, LONGEST_HEADER, ReadError, StoredPicture};
use std::io::{Read, Seek, SeekFrom};

/// The file with only the pictures to `keep`. Its checksum stays the same.
pub fn strip(mut input: impl Read + Seek, keep: impl Fn(&StoredPicture) -> bool) -> Result<Vec<u8>, ReadError> {
    let length = input.seek(SeekFrom::End(0)).ok().filter(|_| input.rewind().is_ok());
    let mut copy = Partial { input, length, kept: Vec::new(), dropped: 0 };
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
            let size = u32::from_le_bytes([a, b, c, d]) as usize;
            let header = copy.append(size.min(LONGEST_HEADER))?;
            let is_picture = header.first().is_some_and(|&kind| kind != PSEUDO);
            let is_unwanted = is_picture && read::section_picture(header, 0..0).is_ok_and(|picture| !keep(&picture));
            let rest = size - header.len();
            // The id 0 ends the section, whatever follows it.
            if is_unwanted && copy.kept[start..start + 4] != [0; 4] && copy.pass_over(rest) {
                copy.dropped += copy.kept.drain(start..).len() + rest;
                continue;
            }
            copy.append(rest)?;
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
    /// Of the whole input, if it can be told.
    length: Option<u64>,
    kept: Vec<u8>,
    dropped: usize,
}

impl<Input: Read + Seek> Partial<Input> {
    /// Whether it could go on so many bytes without reading them. It cannot in a pipe, or past the end of the file.
    fn pass_over(&mut self, count: usize) -> bool {
        self.length.is_some_and(|length| self.dropped + self.kept.len() + count <= length as usize)
            && self.input.seek_relative(count as i64).is_ok()
    }

    /// Reads `count` more bytes, or as many as are left.
    fn append(&mut self, count: usize) -> Result<&[u8], ReadError> {
        let start = self.kept.len();
        match self.input.by_ref().take(count as u64).read_to_end(&mut self.kept) {
            Ok(_) => Ok(&self.kept[start..]),
            Err(error) => read::error(self.dropped + self.kept.len(), error.to_string()),
        }
    }
}
