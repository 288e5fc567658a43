//! Which terrain a file holds.

/// Which of the two terrains a save or a delta holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TerrainKind {
    /// A [`PixelTerrain`](crate::PixelTerrain).
    Pixel = 0,
    /// A [`SoftGround`](crate::SoftGround).
    Ground = 1,
}

impl std::fmt::Display for TerrainKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            TerrainKind::Pixel => "pixel terrain",
            TerrainKind::Ground => "soft ground",
        })
    }
}
