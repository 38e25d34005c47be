//! Counts the characters before a place in a very long line, without reading the line again for each place.

/// Fewer bytes than this are simply counted.
pub(super) const STRIDE: usize = 512;

/// Offsets that are about a stride apart, each with the number of characters before it in the text.
pub(super) struct Columns(Vec<(usize, usize)>);

pub(super) fn characters(bytes: &[u8]) -> usize {
    String::from_utf8_lossy(bytes).chars().count()
}

impl Columns {
    pub fn index(text: &[u8]) -> Columns {
        let next = |&(offset, count): &(usize, usize)| {
            let rest = text.get(offset + STRIDE..)?;
            // A character has at most three bytes after its first.
            let end = offset + STRIDE + rest.iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count();
            Some((end, count + characters(&text[offset..end])))
        };
        Columns(std::iter::successors(Some((0, 0)), next).collect())
    }

    pub fn characters_before(&self, text: &[u8], offset: usize) -> usize {
        let (known, count) = self.0[self.0.partition_point(|&(known, _)| known <= offset) - 1];
        count + characters(&text[known..offset])
    }
}
