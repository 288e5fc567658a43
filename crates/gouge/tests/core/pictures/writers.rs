//! Small files of each format, laid out by hand or by another crate's encoder.

use std::io::{Cursor, Write};

use exr::prelude::*;

pub fn png(size: [u32; 2], kind: png::ColorType, depth: u8, tables: [&[u8]; 2], data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(kind);
    encoder.set_depth(png::BitDepth::from_u8(depth).unwrap());
    let [palette, transparent] = tables;
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    if !transparent.is_empty() {
        encoder.set_trns(transparent);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// `format` is the pixel format's flags, four-character code, bit count and masks.
pub fn dds([width, height]: [u32; 2], format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let mut header = [0u32; 31];
    header[..4].copy_from_slice(&[124, 0x1007, height, width]);
    (header[18], header[26]) = (32, 0x1000);
    header[19..26].copy_from_slice(&format);
    [b"DDS ", header.map(u32::to_le_bytes).as_flattened(), data].concat()
}

pub fn dx10(size: [u32; 2], format: u32, data: &[u8]) -> Vec<u8> {
    let extension = [format, 3, 0, 1, 0].map(u32::to_le_bytes);
    dds(size, [4, u32::from_le_bytes(*b"DX10"), 0, 0, 0, 0, 0], &[extension.as_flattened(), data].concat())
}

/// `map` has three bytes an entry.
pub fn tga(size: [u16; 2], [kind, depth, descriptor]: [u8; 3], map: &[u8], data: &[u8]) -> Vec<u8> {
    let mapped = u8::from(!map.is_empty());
    let start = [0, mapped, kind, 0, 0, (map.len() / 3) as u8, 0, 24 * mapped, 0, 0, 0, 0];
    [&start, size.map(u16::to_le_bytes).as_flattened(), &[depth, descriptor], map, data].concat()
}

/// `extra` is the palette, or else four masks, which lengthen the header.
pub fn bmp([width, height]: [i32; 2], bits: u32, compression: u32, extra: &[u32], data: &[u8]) -> Vec<u8> {
    let (length, colours) = if compression == 3 { (56, 0) } else { (40, extra.len() as u32) };
    let start = 54 + 4 * extra.len() as u32;
    let header = [0, 0, start, length, width as u32, height as u32, bits << 16 | 1, compression, 0, 0, 0, colours, 0];
    b"BM"
        .iter()
        .copied()
        .chain(header.iter().chain(extra).flat_map(|word| word.to_le_bytes()))
        .chain(data.to_vec())
        .collect()
}

pub fn exr(size: [u32; 2], channels: &[(&str, FlatSamples)], compression: Compression, tiled: bool) -> Vec<u8> {
    let list = channels.iter().map(|(name, samples)| AnyChannel::new(*name, samples.clone())).collect();
    let blocks = if tiled { Blocks::Tiles(Vec2(16, 16)) } else { Blocks::ScanLines };
    let encoding = Encoding { compression, blocks, line_order: LineOrder::Increasing };
    let attributes = LayerAttributes::default().with_position(Vec2(-5, 3));
    let layer = Layer::new((size[0] as usize, size[1] as usize), attributes, encoding, AnyChannels::sort(list));
    let mut bytes = Cursor::new(Vec::new());
    Image::from_layer(layer).write().to_buffered(&mut bytes).unwrap();
    bytes.into_inner()
}

/// Big-endian floats in deflated 16x16 tiles, with the floating-point predictor. A tile of NaN is left out.
pub fn tiled_tiff([width, height]: [u32; 2], samples: &[f32]) -> Vec<u8> {
    let (mut bytes, mut offsets, mut lengths) = (b"MM\0*....".to_vec(), Vec::new(), Vec::new());
    for (top, left) in (0..height).step_by(16).flat_map(|y| (0..width).step_by(16).map(move |x| (y, x))) {
        let at = |x: u32, y: u32| samples[((top + y).min(height - 1) * width + (left + x).min(width - 1)) as usize];
        let start = bytes.len();
        if (0..256).any(|i| !at(i % 16, i / 16).is_nan()) {
            let mut deflate = flate2::write::ZlibEncoder::new(&mut bytes, flate2::Compression::fast());
            for y in 0..16 {
                let mut row = Vec::from_iter((0..64).map(|i| at(i % 16, y).to_be_bytes()[i as usize / 16]));
                (1..64).rev().for_each(|i| row[i] = row[i].wrapping_sub(row[i - 1]));
                deflate.write_all(&row).unwrap();
            }
            deflate.finish().unwrap();
        }
        offsets.push(start as u32);
        lengths.push((bytes.len() - start) as u32);
    }
    let (lists, count) = (bytes.len() as u32, offsets.len() as u32);
    bytes.extend(offsets.iter().chain(&lengths).flat_map(|number| number.to_be_bytes()));
    let directory = bytes.len() as u32;
    bytes[4..8].copy_from_slice(&directory.to_be_bytes());
    let single = [(256, width), (257, height), (258, 32), (259, 8), (262, 1), (317, 3), (322, 16), (323, 16), (339, 3)];
    let mut tags = Vec::from(single.map(|(tag, value)| [tag << 16 | 3, 1, value << 16]));
    tags.extend([[324 << 16 | 4, count, lists], [325 << 16 | 4, count, lists + 4 * count]]);
    // The no-data tag, without which a tile that is left out would be zero.
    tags.push([42113 << 16 | 2, 4, u32::from_be_bytes(*b"nan\0")]);
    tags.sort_unstable();
    bytes.extend((tags.len() as u16).to_be_bytes());
    bytes.extend(tags.as_flattened().iter().chain(&[0]).flat_map(|number| number.to_be_bytes()));
    bytes
}

/// Signed 16-bit samples in strips of five rows, with the horizontal predictor if they are compressed.
pub fn strip_tiff(size: [u32; 2], samples: &[i16], compression: tiff::encoder::Compression, no_data: &str) -> Vec<u8> {
    use tiff::encoder::{Compression, Predictor, TiffEncoder, colortype};
    let mut bytes = Cursor::new(Vec::new());
    let predictor =
        if matches!(compression, Compression::Uncompressed) { Predictor::None } else { Predictor::Horizontal };
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(compression).with_predictor(predictor);
    let mut image = encoder.new_image::<colortype::GrayI16>(size[0], size[1]).unwrap();
    image.rows_per_strip(5).unwrap();
    if !no_data.is_empty() {
        image.encoder().write_tag(tiff::tags::Tag::GdalNodata, no_data).unwrap();
    }
    image.write_data(samples).unwrap();
    bytes.into_inner()
}
