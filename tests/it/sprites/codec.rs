//! Whatever is packed unpacks to the same pixels.

use grfc::grf::sprite::{Channels, Packed, Packer, Shape};
use grfc::grf::{Container, Effort};

/// Runs of invisible, flat and noisy pixels, and now and then a repeated row.
fn pixels(random: &mut fastrand::Rng, shape: Shape) -> Vec<u8> {
    let (size, longest) = (shape.channels.pixel_size(), [3, 20, 400][random.usize(..3)]);
    let mut pixels = Vec::new();
    while pixels.len() < shape.size() {
        let (length, colour) = (size * random.usize(1..longest), random.u8(1..));
        match random.u8(..7) {
            0..3 => pixels.extend(std::iter::repeat_n(0, length)),
            3 => pixels.extend(std::iter::repeat_n(colour, length)),
            4 if pixels.len() >= shape.row_size() => pixels.extend_from_within(pixels.len() - shape.row_size()..),
            _ => pixels.extend((0..length).map(|_| random.u8(1..=colour))),
        }
    }
    pixels.truncate(shape.size());
    pixels
}

fn unpacked(packed: &Packed, container: Container) -> Vec<u8> {
    let mut pixels = Vec::new();
    packed.unpack(container, &mut pixels).unwrap();
    pixels
}

#[test]
fn every_effort_and_form_round_trips() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut packer = Packer::default();
    for _ in 0..150 {
        let channels = Channels::from_bits_truncate([4, 4, 4, 1, 3, 5, 7][random.usize(..7)]);
        let width = [1, 7, 32, 127, 128, 255, 256, 257, 300, 383][random.usize(..10)];
        let shape = Shape { width, height: random.u16(1..12), channels };
        let pixels = pixels(&mut random, shape);
        let packed = [Effort::Stored, Effort::Fast, Effort::Smallest].map(|effort| packer.pack(shape, &pixels, effort));
        for packed in &packed {
            assert_eq!(unpacked(packed, Container::Two), pixels, "{shape:?}");
        }
        for container in [Container::One, Container::Two] {
            match packer.pack_as(shape, &pixels, Some(container)) {
                Some(packed) => assert_eq!(unpacked(&packed, container), pixels, "{shape:?} {container:?}"),
                None => assert!(channels.opacity().is_none() || container == Container::One && width > 382),
            }
        }
    }
}

#[test]
fn large_chunked_pictures_get_long_offsets() {
    let shape = Shape { width: 500, height: 120, channels: Channels::RGB | Channels::ALPHA };
    let pixels = pixels(&mut fastrand::Rng::with_seed(2), shape);
    let packed = Packer::default().pack_as(shape, &pixels, Some(Container::Two)).unwrap();
    assert!(packed.chunked > Some(0xFFFF));
    assert_eq!(unpacked(&packed, Container::Two), pixels);
}

#[test]
fn packing_does_not_depend_on_what_came_before() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut used = Packer::default();
    for _ in 0..40 {
        let shape = Shape { width: random.u16(1..70), height: random.u16(1..40), channels: Channels::INDEX };
        let pixels = pixels(&mut random, shape);
        assert_eq!(used.pack(shape, &pixels, Effort::Fast), Packer::default().pack(shape, &pixels, Effort::Fast));
    }
}

#[test]
fn damaged_streams_are_refused_or_read_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(4);
    let shape = Shape { width: 40, height: 9, channels: Channels::INDEX };
    let packed = Packer::default().pack_as(shape, &pixels(&mut random, shape), Some(Container::Two)).unwrap();
    let mut out = Vec::new();
    for at in 0..packed.stream.len() {
        let cut = Packed { shape, chunked: packed.chunked, stream: &packed.stream[..at] };
        assert!(cut.unpack(Container::Two, &mut out).is_err());
        let mut changed = packed.clone();
        std::sync::Arc::make_mut(&mut changed.stream)[at] = random.u8(..);
        assert!(changed.unpack(Container::Two, &mut out).is_err() || out.len() == shape.size());
    }
}
