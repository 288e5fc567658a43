//! Heightmaps from PNG files.

use crate::error::Error;
use crate::ground::Heightmap;

pub(super) fn decode(bytes: &[u8]) -> Result<Heightmap, Error> {
    match bytes {
        #[cfg(feature = "png")]
        [0x89, b'P', b'N', b'G', ..] => {
            let picture = super::picture::read_png(bytes)?;
            let (size, colour) = ([picture.width(), picture.height()], picture.color());
            let channels = usize::from(colour.channel_count());
            let samples: Vec<f32> = match picture.as_flat_samples_u16() {
                Some(wide) => wide.samples.iter().step_by(channels).map(|&sample| sample.into()).collect(),
                None => picture.as_bytes().iter().step_by(channels).map(|&sample| sample.into()).collect(),
            };
            Heightmap::from_samples(size, samples)
        }
        [] => Err(Error::malformed("heightmap", "the file is empty")),
        _ => Err(Error::Unsupported("not a heightmap that this build reads (PNG is a feature)".into())),
    }
}
