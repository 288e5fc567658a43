//! What a caller can say about a heightmap's file.

/// Which byte of a RAW file's sample comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ByteOrder {
    /// The lowest. Some exporters call it "Windows" or "PC".
    Little,
    /// The highest. Some exporters call it "Mac".
    Big,
}

/// Reads heightmaps at full precision: PNG, RAW or R16, EXR and GeoTIFF, told apart by content, and SRTM's
/// `.hgt`, told by its name.
///
/// Samples are as stored, so use [`Heightmap::rescaled`](crate::Heightmap::rescaled) to make metres of them.
/// Holes are filled smoothly from their edges, and counted in the notes.
///
/// ```
/// use gouge::{ByteOrder, HeightmapReader};
///
/// let reader = HeightmapReader::new().size([3, 1]).byte_order(ByteOrder::Big).no_data(0.0);
/// let loaded = reader.decode(&[1, 0, 0, 0, 3, 0])?;
/// assert_eq!(loaded.value.samples(), [256.0, 512.0, 768.0]);
/// assert_eq!(loaded.notes.len(), 1);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[must_use]
pub struct HeightmapReader {
    pub(super) size: Option<[u32; 2]>,
    pub(super) byte_order: Option<ByteOrder>,
    pub(super) no_data: Option<f32>,
    pub(super) channel: Option<String>,
    pub(super) signed: Option<bool>,
}

impl HeightmapReader {
    /// A reader that works out what it can, and refuses what is unclear.
    pub fn new() -> HeightmapReader {
        HeightmapReader::default()
    }

    /// The columns and rows of a RAW file, which is otherwise taken to be square. With the file's length
    /// it settles whether samples are 8-bit, 16-bit or 32-bit float. A file with a header must match it.
    pub fn size(self, size: impl Into<[u32; 2]>) -> Self {
        HeightmapReader { size: Some(size.into()), ..self }
    }

    /// The byte order of a RAW file. It is otherwise little-endian, unless the samples are plainly
    /// smoother the other way round.
    pub fn byte_order(self, order: ByteOrder) -> Self {
        HeightmapReader { byte_order: Some(order), ..self }
    }

    /// Whether a RAW file's integers are signed, as they are where land lies below the sea. They are otherwise
    /// unsigned. A signed file has 16-bit samples, unless its [`size`](Self::size) says otherwise.
    pub fn signed(self, signed: bool) -> Self {
        HeightmapReader { signed: Some(signed), ..self }
    }

    /// The value that marks a hole, in place of a guess at the usual ones such as -32768 and -9999.
    /// Samples that are not finite, or that the file tags, are holes regardless.
    pub fn no_data(self, value: f32) -> Self {
        HeightmapReader { no_data: Some(value), ..self }
    }

    /// Which channel holds the heights, where they differ: `R`, `G`, `B` or `A` of a PNG, an EXR
    /// channel's name, or a GeoTIFF band's number from `1`.
    pub fn channel(self, name: impl Into<String>) -> Self {
        HeightmapReader { channel: Some(name.into()), ..self }
    }
}
