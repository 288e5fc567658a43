//! PNG, DDS, TGA and BMP give the pixels that were stored.

use gouge::{Error, Image};
use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

use super::writers::{bmp, dds, dx10, png, tga};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn grey(value: u8, alpha: u8) -> [u8; 4] {
    [value, value, value, alpha]
}

/// Files of two pixels, with those pixels from the top left.
pub fn pairs() -> Vec<(Vec<u8>, [[u8; 4]; 2])> {
    let (wide, none) = ([2, 1], [&[][..]; 2]);
    let four_cc = |code: &[u8; 4], block: &[u8]| dds(wide, [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0], block);
    let red_blue = [0, 0xf8, 0x1f, 0, 0b0100, 0, 0, 0];
    let ramp = [200, 10, 0b001_000, 0, 0, 0, 0, 0];
    // BC7's mode 6, with every bit of its first end clear and of its second set.
    let bc7 = (0..4).fold(1u128 << 6 | 1 << 64 | 15 << 68, |block, channel| block | 127 << (14 + 14 * channel));
    vec![
        (png(wide, Grayscale, 1, none, &[0x40]), [grey(0, 255), grey(255, 255)]),
        (png(wide, Grayscale, 4, [&[], &[0, 5]], &[0x5a]), [grey(85, 0), grey(170, 255)]),
        (png(wide, Grayscale, 16, [&[], &[9, 9]], &[9, 9, 9, 10]), [grey(9, 0), grey(9, 255)]),
        (png(wide, GrayscaleAlpha, 16, none, &[7, 7, 127, 255, 8, 8, 128, 0]), [grey(7, 127), grey(8, 128)]),
        (png(wide, Indexed, 2, [&[255, 0, 0, 0, 0, 255], &[9]], &[0x40]), [BLUE, [255, 0, 0, 9]]),
        (png(wide, Rgb, 8, none, &[255, 0, 0, 0, 0, 255]), [RED, BLUE]),
        (png(wide, Rgb, 16, none, &[255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255]), [RED, BLUE]),
        (png(wide, Rgba, 16, none, &[[1; 8], [2; 8]].concat()), [[1; 4], [2; 4]]),
        (dds(wide, [0x2_0000, 0, 8, 0xff << 24, 0, 0, 0], &[3, 200]), [grey(3, 255), grey(200, 255)]),
        (dds(wide, [0x2_0040, 0, 8, 0xff, 0, 0, 0], &[3, 200]), [grey(3, 255), grey(200, 255)]),
        (dds(wide, [0x2_0001, 0, 16, 0xff, 0, 0, 0xff00], &[3, 4, 5, 6]), [grey(3, 4), grey(5, 6)]),
        (dds(wide, [0x2, 0, 8, 0, 0, 0, 0xff], &[3, 200]), [grey(0, 3), grey(0, 200)]),
        (dds(wide, [0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0], &[0, 0xf8, 0x1f, 0]), [RED, BLUE]),
        (dds(wide, [0x40, 0, 24, 0xff << 16, 0xff00, 0xff, 0], &[0, 0, 255, 255, 0, 0]), [RED, BLUE]),
        (dx10(wide, 65, &[3, 200]), [grey(0, 3), grey(0, 200)]),
        (dx10(wide, 87, &[255, 0, 0, 255, 0, 0, 255, 255]), [BLUE, RED]),
        (four_cc(b"DXT1", &red_blue), [RED, BLUE]),
        (four_cc(b"DXT3", &[[0x5f; 8], red_blue].concat()), [RED, [0, 0, 255, 85]]),
        (four_cc(b"DXT5", &[ramp, red_blue].concat()), [[255, 0, 0, 200], [0, 0, 255, 10]]),
        (four_cc(b"ATI1", &ramp), [grey(200, 255), grey(10, 255)]),
        (dx10(wide, 98, &bc7.to_le_bytes()), [[0; 4], [255; 4]]),
        (tga([1, 2], [2, 24, 0], &[], &[255, 0, 0, 0, 0, 255]), [RED, BLUE]),
        (tga([2, 1], [2, 24, 0x18], &[], &[255, 0, 0, 0, 0, 255]), [RED, BLUE]),
        (tga([2, 1], [10, 32, 8], &[], &[0x81, 1, 2, 3, 4]), [[3, 2, 1, 4]; 2]),
        (tga([2, 1], [2, 32, 0], &[], &[0, 0, 255, 0, 255, 0, 0, 0]), [RED, BLUE]),
        (tga([2, 1], [2, 16, 1], &[], &[0, 0xfc, 0x1f, 0]), [RED, [0, 0, 255, 0]]),
        (tga([1, 2], [9, 8, 0x20], &[255, 0, 0, 0, 0, 255], &[1, 1, 0]), [RED, BLUE]),
        (tga([2, 1], [3, 16, 8], &[], &[3, 4, 5, 6]), [grey(3, 4), grey(5, 6)]),
        (bmp([1, 2], 24, 0, &[], &[255, 0, 0, 0, 0, 0, 255, 0]), [RED, BLUE]),
        (bmp([1, -2], 32, 0, &[], &[255, 0, 0, 0, 0, 0, 255, 77]), [BLUE, RED]),
        (bmp([2, 1], 16, 3, &[0xf00, 0xf0, 0xf, 0xf000], &[0, 0xff, 0xf, 0x50]), [RED, [0, 0, 255, 85]]),
        (bmp([2, 1], 4, 2, &[0xff, 0xff_0000], &[2, 0x10, 0, 0]), [RED, BLUE]),
        (bmp([2, 1], 8, 1, &[0xff, 0xff_0000], &[1, 1, 1, 0, 0, 1]), [RED, BLUE]),
    ]
}

#[test]
fn every_layout_gives_its_pixels() {
    for (index, (file, pixels)) in pairs().iter().enumerate() {
        assert_eq!(Image::decode(file).unwrap().as_rgba(), pixels.as_flattened(), "file {index}");
    }
}

#[test]
fn a_file_that_lacks_any_of_its_pixels_is_refused() {
    for (index, (file, _)) in pairs().iter().enumerate() {
        // A BMP may end in padding or an end mark, which hold no pixel.
        let needed = file.len() - if file.starts_with(b"BM") { 2 } else { 0 };
        assert!((0..needed).all(|length| Image::decode(&file[..length]).is_err()), "file {index}");
    }
}

#[test]
fn a_png_with_a_wrong_checksum_is_refused() {
    let mut file = pairs().swap_remove(0).0;
    let last_of_the_data = file.len() - 13;
    file[last_of_the_data] ^= 1;
    assert!(matches!(Image::decode(&file), Err(Error::Malformed { .. })));
}

#[test]
fn what_only_begins_like_a_tga_is_not_one() {
    let file = tga([2, 1], [3, 8, 0], &[], &[1; 5000]);
    assert!(Image::decode(&file).unwrap_err().to_string().contains("stray bytes"));
    assert!(Image::decode(&[&file[..], b"TRUEVISION-XFILE.\0"].concat()).is_ok());
    assert!(Image::decode(b"\xff\xd8\xff\xe0").unwrap_err().to_string().contains("JPEG"));
}

#[test]
fn sizes_past_the_limits_are_refused_from_the_header() {
    for side in [20_000, 60_000] {
        let mut huge_png = pairs().swap_remove(0).0;
        huge_png[16..24].copy_from_slice([u32::to_be_bytes(side); 2].as_flattened());
        let others = [dx10([side; 2], 98, &[]), bmp([side as i32; 2], 24, 0, &[], &[])];
        for file in [huge_png, tga([side as u16; 2], [10, 32, 8], &[], &[])].iter().chain(&others) {
            assert!(matches!(Image::decode(file), Err(Error::TooLarge { .. })));
        }
    }
}

#[test]
fn bc2_and_bc3_have_four_colours_whichever_end_is_greater() {
    let (red, blue) = ((0xf800u16, [255u16, 0, 0]), (0x001f, [0, 0, 255]));
    for ((first, from), (second, to)) in [(red, blue), (blue, red), (red, red)] {
        let colours = [&first.to_le_bytes()[..], &second.to_le_bytes(), &[0b11_10_01_00; 4]].concat();
        let [bc2, bc3] =
            [[255; 8], [255, 255, 0, 0, 0, 0, 0, 0]].map(|alpha| [&alpha[..], &colours].concat().repeat(4));
        let named = |code: &[u8; 4], data| dds([5, 5], [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0], data);
        let old = [named(b"DXT2", &bc2), named(b"DXT3", &bc2), named(b"DXT4", &bc3), named(b"DXT5", &bc3)];
        for file in old.into_iter().chain([dx10([5, 5], 74, &bc2), dx10([5, 5], 77, &bc3)]) {
            let image = Image::decode(&file).unwrap();
            for (x, thirds) in (0..).zip([0, 3, 1, 2]) {
                let [r, g, b] = [0, 1, 2].map(|at| ((from[at] * (3 - thirds) + to[at] * thirds) / 3) as u8);
                assert_eq!(image.pixel([x, 4]), Some([r, g, b, 255]));
            }
        }
    }
}
