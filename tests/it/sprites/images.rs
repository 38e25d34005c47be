//! Images as editors save them are read rightly or refused.

use super::{coloured, indexed, noise};
use grfc::image::{DOS_TO_WINDOWS, Format, Image, ImageError, Layout, Palette, WINDOWS_TO_DOS};
use png::{BitDepth, ColorType};

/// `chunks` go before the pixels.
pub fn png(size: (u32, u32), colour: ColorType, depth: BitDepth, chunks: &[(&[u8; 4], &[u8])], data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.0, size.1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(Palette::Dos.colours()[..1 << depth as u8].as_flattened());
    }
    let mut writer = encoder.write_header().unwrap();
    chunks.iter().for_each(|(name, data)| writer.write_chunk(png::chunk::ChunkType(**name), data).unwrap());
    if !data.is_empty() {
        writer.write_image_data(data).unwrap();
    }
    drop(writer);
    file
}

/// Filtered rows as a zlib stream of one stored block.
fn stored(rows: &[u8]) -> Vec<u8> {
    let (a, b) = rows.iter().fold((1, 0), |(a, b), &byte| (a + u16::from(byte), b + a + u16::from(byte)));
    [&[0x78, 1, 1, rows.len() as u8, 0, !(rows.len() as u8), 0xFF], rows, &b.to_be_bytes(), &a.to_be_bytes()].concat()
}

fn read(file: &[u8]) -> (Layout, Vec<u8>) {
    Image::decode(file).map(|image| (image.layout, image.pixels)).unwrap()
}

#[test]
fn each_format_round_trips() {
    let images = [
        indexed(Palette::Windows, 7, &(0..=251).collect::<Vec<_>>()),
        coloured(Layout::Rgb, 5, &noise(1, 45)),
        coloured(Layout::Rgba, 3, &noise(2, 48)),
    ];
    for (format, image) in Format::ALL.into_iter().flat_map(|format| images.iter().map(move |image| (format, image))) {
        match image.encode(format) {
            Ok(file) => assert_eq!(&Image::decode(&file).unwrap(), image, "{format:?}"),
            Err(_) => assert_eq!((format, image.layout), (Format::Pcx, Layout::Rgba)),
        }
    }
}

#[test]
fn packed_indices_are_spread_out() {
    let packed = |depth, data: &[u8]| read(&png((3, 2), ColorType::Indexed, depth, &[(b"tRNS", &[0])], data)).1;
    assert_eq!(packed(BitDepth::One, &[0b1010_0000, 0b0110_0000]), [1, 0, 1, 0, 1, 1]);
    assert_eq!(packed(BitDepth::Two, &[0b1110_0100, 0b0001_1000]), [3, 2, 1, 0, 1, 2]);
    assert_eq!(packed(BitDepth::Four, &[0xF1, 0x20, 0x34, 0x50]), [15, 1, 2, 3, 4, 5]);
}

#[test]
fn grey_deep_and_keyed_colours_become_eight_bit_rgb() {
    let one_row = |colour, depth, chunks, data: &[u8]| read(&png((2, 1), colour, depth, chunks, data));
    assert_eq!(
        one_row(ColorType::Grayscale, BitDepth::Four, &[], &[0x1F]),
        (Layout::Rgb, vec![17, 17, 17, 255, 255, 255])
    );
    assert_eq!(one_row(ColorType::GrayscaleAlpha, BitDepth::Eight, &[], &[1, 2, 3, 4]).1, [1, 1, 1, 2, 3, 3, 3, 4]);
    assert_eq!(
        one_row(ColorType::Rgb, BitDepth::Sixteen, &[], &[1, 9, 2, 9, 3, 9, 4, 9, 5, 9, 6, 9]).1,
        [1, 2, 3, 4, 5, 6]
    );
    let keyed = one_row(ColorType::Rgb, BitDepth::Eight, &[(b"tRNS", &[0, 4, 0, 5, 0, 6])], &[1, 2, 3, 4, 5, 6]);
    assert_eq!(keyed, (Layout::Rgba, vec![1, 2, 3, 255, 4, 5, 6, 0]));
    assert_eq!(
        one_row(ColorType::Rgb, BitDepth::Eight, &[(b"iCCP", b"nonsense")], &[1, 2, 3, 4, 5, 6]).1,
        [1, 2, 3, 4, 5, 6]
    );
}

#[test]
fn interlaced_rows_are_put_in_order() {
    let mut info = png::Info::with_size(2, 2);
    (info.color_type, info.bit_depth, info.interlaced) = (ColorType::Indexed, BitDepth::Four, true);
    info.palette = Some(Palette::Dos.colours()[..16].as_flattened().into());
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &stored(&[0, 0x10, 0, 0x20, 0, 0x34])).unwrap();
    drop(writer);
    assert_eq!(Image::decode_top(&file, 1).unwrap().pixels, [1, 2, 3, 4]);
}

#[test]
fn packed_and_run_length_bitmaps_keep_their_indices() {
    let bitmap = |bits: u32, compression: u32, data: &[u8]| {
        let fields = [0, 0, 54 + 16, 40, 3, 1, bits << 16 | 1, compression, 0, 0, 0, 4, 0].map(u32::to_le_bytes);
        // Two indices with one colour must stay apart.
        let image = Image::decode(&[b"BM", fields.as_flattened(), &[7; 16], data].concat()).unwrap();
        (image.palette.len(), image.pixels)
    };
    assert_eq!(bitmap(4, 0, &[0x31, 0x20, 0, 0]), (4, vec![3, 1, 2]));
    assert_eq!(bitmap(8, 1, &[2, 3, 1, 1, 0, 1]), (4, vec![3, 3, 1]));
}

#[test]
fn a_huge_claim_is_refused_from_the_header() {
    let file = png((60_000, 60_000), ColorType::Rgba, BitDepth::Eight, &[(b"IDAT", &stored(&[0]))], &[]);
    assert_eq!(Image::decode(&file), Err(ImageError::TooLarge { width: 60_000, height: 60_000 }));
}

#[test]
fn damaged_files_never_panic_and_a_png_is_never_misread() {
    let image = indexed(Palette::Dos, 9, &noise(3, 54));
    let mut random = fastrand::Rng::with_seed(4);
    for format in Format::ALL {
        let file = image.encode(format).unwrap();
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] ^= 1 << random.u8(..8);
            // Only PNG has checksums.
            let changed = Image::decode(&changed).ok().filter(|_| format == Format::Png);
            for read in Image::decode(&file[..at]).into_iter().chain(changed) {
                assert!(read.pixels == image.pixels || read.palette != image.palette, "{format:?} at {at}");
            }
        }
    }
}

#[test]
fn palettes_are_recognised_and_converted() {
    for palette in [Palette::Dos, Palette::Windows] {
        let recognised = |colours| Palette::recognise(colours).map(|found| (found.palette, found.toyland));
        assert_eq!(recognised(palette.colours()), Some((palette, false)));
        assert_eq!(recognised(&palette.colours()[..16]), Some((palette, false)));
        assert_eq!(recognised(palette.toyland_colours()), Some((palette, true)));
        assert_eq!(recognised(&palette.colours()[1..]), None);
    }
    let (dos, windows) = (Palette::Dos.colours(), Palette::Windows.colours());
    let kept = |map: &[u8; 256], from: &[[u8; 3]], to: &[[u8; 3]]| {
        (0..256).filter(|&i| from[i] == to[usize::from(map[i])]).count()
    };
    // Nine reserved colours and one cycle of five; six colours that Windows lacks, and three pinks.
    assert_eq!(kept(&WINDOWS_TO_DOS, windows, dos), 256 - 9 - 5);
    assert_eq!(kept(&DOS_TO_WINDOWS, dos, windows), 256 - 6 - 3);
}
