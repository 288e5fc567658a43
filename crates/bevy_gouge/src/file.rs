//! Reading an asset's file.

use bevy::asset::AsyncReadExt;
use bevy::asset::io::Reader;
use gouge::Error;
use gouge::internal::{MAX_FILE_BYTES, within};

/// Stops at the limit on files, since a reader does not tell its length.
pub(crate) async fn read_all(reader: &mut dyn Reader) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).await?;
    within("bytes or more", bytes.len() as u64, MAX_FILE_BYTES).map(|()| bytes)
}
