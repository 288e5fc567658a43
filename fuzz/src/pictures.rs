//! Small pictures in each format, as inputs made of [parts](crate::parts).

use std::io::Cursor;

use image::{DynamicImage, ImageFormat};

use crate::parts::{CHUNK, RAW, ROWS, join, part};

pub fn pattern(length: usize) -> Vec<u8> {
    Vec::from_iter((0..length).map(|i| (i / 2 * 51) as u8))
}

pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// `colour` is the header's colour type, and `chunks` come before the rows.
pub fn png([width, height]: [u32; 2], depth: u8, colour: u8, chunks: &[&[u8]]) -> Vec<u8> {
    let header = [&b"IHDR"[..], &width.to_be_bytes(), &height.to_be_bytes(), &[depth, colour, 0, 0, 0]].concat();
    let bits = width as usize * usize::from(depth) * [1, 0, 3, 1, 2, 0, 4][usize::from(colour)];
    let mut parts = vec![part(RAW, b"\x89PNG\r\n\x1a\n"), part(CHUNK, &header)];
    if colour == 3 {
        parts.push(part(CHUNK, &[&b"PLTE"[..], &[0; 3], &pattern((3 << depth) - 3)].concat()));
    }
    parts.extend(chunks.iter().map(|chunk| part(CHUNK, chunk)));
    parts.push(part(ROWS, &[vec![0], pattern(bits.div_ceil(8))].concat().repeat(height as usize)));
    parts.push(part(CHUNK, b"IEND"));
    join(&parts)
}

/// `format` is the pixel format's flags, code, bits and four masks.
fn dds(format: [u32; 7], dx10: &[u32]) -> Vec<u8> {
    let header = [&[124, 0x2_1007, 5, 6, 0, 0, 2][..], &[0; 11], &[32], &format, &[0x1000, 0, 0, 0, 0], dx10].concat();
    part(RAW, &[&b"DDS "[..], &words(&header), &pattern(160)].concat())
}

/// In any format that `image` writes.
pub fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    part(RAW, file.get_ref())
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::from([(1, 0), (16, 0), (8, 2), (8, 4), (16, 6)].map(|(d, c)| png([5, 3], d, c, &[])));
    seeds.extend([png([5, 3], 4, 3, &[b"tRNS\0\x80"]), png([5, 3], 4, 0, &[b"tRNS\0\x03"])]);
    let coded = |code: &[u8; 4]| [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0];
    seeds.extend([b"DXT1", b"DXT3", b"DXT5", b"ATI1"].map(|code| dds(coded(code), &[])));
    seeds.extend([28, 65, 80, 98].map(|format| dds(coded(b"DX10"), &[format, 3, 0, 1, 0])));
    let masked = [[0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff << 24], [0x2_0000, 0, 8, 0xff, 0, 0, 0]];
    seeds.extend(masked.map(|format| dds(format, &[])));
    for format in [ImageFormat::Bmp, ImageFormat::Tga] {
        seeds.push(encoded(image::RgbaImage::from_raw(5, 3, pattern(60)).unwrap(), format));
        seeds.push(encoded(image::RgbImage::from_raw(5, 3, pattern(45)).unwrap(), format));
        seeds.push(encoded(image::GrayImage::from_raw(5, 3, pattern(15)).unwrap(), format));
    }
    let photo = image::RgbImage::from_raw(5, 3, pattern(45)).unwrap();
    seeds.extend([ImageFormat::Jpeg, ImageFormat::WebP].map(|format| encoded(photo.clone(), format)));
    seeds
}
