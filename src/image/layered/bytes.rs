//! Reads the big-endian fields of GIMP's and Photoshop's files, and unpacks zlib data, without leaving the file.

use crate::image::ImageError;
use std::io::Read;
use std::ops::Range;

/// A place in a part of a file.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    /// The file, up to the end of the part.
    file: &'a [u8],
    at: usize,
}

pub fn ends_early() -> ImageError {
    ImageError::damaged("it ends too early")
}

impl<'a> Fields<'a> {
    pub fn at(file: &'a [u8], at: usize) -> Fields<'a> {
        Fields { file, at: at.min(file.len()) }
    }

    /// Where the bytes that are still to be read lie in the file.
    pub fn range(&self) -> Range<usize> {
        self.at..self.file.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.file[self.at..]
    }

    /// The next bytes, to be read by themselves.
    pub fn part(&mut self, length: usize) -> Result<Fields<'a>, ImageError> {
        let end = self.at.checked_add(length).filter(|&end| end <= self.file.len()).ok_or_else(ends_early)?;
        Ok(Fields { file: &self.file[..end], at: std::mem::replace(&mut self.at, end) })
    }

    /// A part that follows its length of four bytes.
    pub fn sized(&mut self) -> Result<Fields<'a>, ImageError> {
        let length = self.u32()?;
        self.part(length as usize)
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], ImageError> {
        Ok(self.part(length)?.rest())
    }

    pub fn array<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH], ImageError> {
        self.take(LENGTH)?.try_into().map_err(|_| ends_early())
    }

    pub fn u8(&mut self) -> Result<u8, ImageError> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, ImageError> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, ImageError> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn i32(&mut self) -> Result<i32, ImageError> {
        self.array().map(i32::from_be_bytes)
    }
}

/// The first `length` bytes of a zlib stream. Memory is taken only as the stream fills it.
pub fn inflate(packed: &[u8], length: usize) -> Result<Vec<u8>, ImageError> {
    let mut bytes = Vec::new();
    flate2::bufread::ZlibDecoder::new(packed)
        .take(length as u64)
        .read_to_end(&mut bytes)
        .map_err(ImageError::damaged)?;
    if bytes.len() == length { Ok(bytes) } else { Err(ends_early()) }
}
