//! Other games' levels, in files that the tests write.

mod gusanos;
mod hedgewars;
mod liero;
mod lierox;
mod mutations;
mod paths;
mod worms;

use gouge::{Error, Layer, LevelReader, Loaded, Material, PixelTerrain};

type Level = Result<Loaded<PixelTerrain>, Error>;
type Substance = Option<(Layer, Material)>;

const SOFT: Substance = Some((Layer::Destructible, Material::PLAIN));
const HARD: Substance = Some((Layer::Indestructible, Material::PLAIN));

fn decode(bytes: &[u8]) -> Level {
    LevelReader::new().decode(bytes)
}

fn folder(files: &[(&str, &[u8])]) -> Level {
    LevelReader::new().decode_files(files.iter().copied())
}

fn substance(level: &Loaded<PixelTerrain>, at: [i32; 2]) -> Substance {
    level.value.layer(at).zip(level.value.material(at))
}

fn noted(level: &Loaded<PixelTerrain>, words: &str) -> bool {
    level.notes.iter().any(|note| note.contains(words))
}

#[track_caller]
fn assert_refused(level: Level, words: &str) {
    let message = level.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

/// Rows of `depth` bits an index, each padded to a multiple of `align` bytes.
fn packed(indices: &[u8], width: u32, depth: usize, align: usize) -> Vec<Vec<u8>> {
    let pack = |row: &[u8]| {
        let mut bytes = vec![0; (row.len() * depth).div_ceil(8).next_multiple_of(align)];
        for (x, index) in row.iter().enumerate() {
            bytes[x * depth / 8] |= index << (8 - depth - x * depth % 8);
        }
        bytes
    };
    indices.chunks(width as usize).map(pack).collect()
}

type Chunks<'a> = &'a [(&'a [u8; 4], &'a [u8])];

fn png([width, height]: [u32; 2], colour: png::ColorType, depth: u8, chunks: Chunks, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    encoder.set_depth(png::BitDepth::from_u8(depth).unwrap());
    let (palette, others): (Vec<_>, Vec<_>) = chunks.iter().partition(|(name, _)| *name == b"PLTE");
    palette.into_iter().for_each(|(_, colours): (_, &[u8])| encoder.set_palette(colours));
    let mut writer = encoder.write_header().unwrap();
    others.into_iter().for_each(|(name, data)| writer.write_chunk(png::chunk::ChunkType(*name), data).unwrap());
    writer.write_image_data(data).unwrap();
    writer.finish().unwrap();
    file
}

fn rgba_png(size: [u32; 2], colour: impl Fn([u32; 2]) -> [u8; 4]) -> Vec<u8> {
    png(size, png::ColorType::Rgba, 8, &[], gouge::Image::from_fn(size, colour).unwrap().as_rgba())
}

/// Every colour in its palette is the same, so only the indices tell pixels apart.
fn indexed_png(width: u32, depth: u8, indices: &[u8]) -> Vec<u8> {
    let (size, data) = ([width, indices.len() as u32 / width], packed(indices, width, depth.into(), 1).concat());
    png(size, png::ColorType::Indexed, depth, &[(b"PLTE", &vec![77; 3 << depth])], &data)
}
