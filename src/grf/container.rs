//! What the reader and the writers of .grf files agree on.

/// Version 2 keeps pictures and sounds in a section of their own, and adds zoom levels and 32bpp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Container {
    One,
    #[default]
    Two,
}

/// The start of container 2. The offset of the sprite section and a compression byte follow.
pub const SIGNATURE: &[u8; 10] = b"\0\0GRF\x82\r\n\x1a\n";

/// The type byte of a pseudo-sprite or a sound.
pub const PSEUDO: u8 = 0xFF;
/// The type byte of a record that holds an id of the sprite section.
pub const REFERENCE: u8 = 0xFD;

/// Bits of a picture's info byte, besides its channels.
pub mod info {
    /// Container 1: index 0 is transparent. The game takes that for granted.
    pub const TRANSPARENT: u8 = 0x01;
    /// Container 1: the record's size counts compressed bytes.
    pub const STORED_SIZE: u8 = 0x02;
    pub const CHUNKED: u8 = 0x08;
    /// Container 2: for languages that are written from the right.
    pub const RIGHT_TO_LEFT: u8 = 0x10;
    pub const NO_CROP: u8 = 0x40;
}
