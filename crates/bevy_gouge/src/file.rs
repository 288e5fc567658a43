//! Reading an asset's file.

use std::io;

use bevy::asset::io::Reader;
use bevy::asset::{AssetPath, AsyncReadExt, LoadContext};
use gouge::Error;
use gouge::internal::{MAX_FILE_BYTES, within};

use crate::processed::is_stand_in;

/// The path and the bytes of the file being loaded, or of the one that it stands in for.
pub(crate) async fn open(
    reader: &mut dyn Reader,
    context: &mut LoadContext<'_>,
) -> Result<(AssetPath<'static>, Vec<u8>), Error> {
    // A reader does not tell its length, so this stops at the limit.
    let (mut path, mut bytes) = (context.path().clone(), Vec::new());
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).await?;
    if is_stand_in(&path) {
        path = AssetPath::try_parse(&String::from_utf8_lossy(&bytes)).map_err(io::Error::other)?.into_owned();
        bytes = context.read_asset_bytes(&path).await.map_err(io::Error::other)?;
    }
    within("bytes or more", bytes.len() as u64, MAX_FILE_BYTES).map(|()| (path, bytes))
}
