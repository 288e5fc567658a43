//! The wire forms of land itself: a rectangle of pixels, and an island.

use serde::{Deserialize, Serialize};

use crate::error::{Error, require, within};
use crate::limits::MAX_SIDE;
use crate::{Island, PixelTerrain, Pixels, Rect};

/// The most pixels that one record holds or detaches: a square of 4096. A delta suits anything larger.
const MAX_PIXELS: u64 = 1 << 24;

fn check_area(rect: Rect) -> Result<(), Error> {
    within("pixels in a record", u64::from(rect.size()[0]) * u64::from(rect.size()[1]), MAX_PIXELS)
}

/// One of the buffers of [`Pixels`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Buffer {
    Solidity(Vec<u8>),
    Materials(Vec<u8>),
    Rgba(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct WirePixels(Vec<Buffer>);

impl WirePixels {
    pub fn new(rect: Rect, pixels: Pixels<'_>) -> Result<WirePixels, Error> {
        check_area(rect)?;
        pixels.check(rect)?;
        let buffers = [
            pixels.solidity.map(|bytes| Buffer::Solidity(bytes.to_vec())),
            pixels.materials.map(|ids| Buffer::Materials(ids.to_vec())),
            pixels.rgba.map(|bytes| Buffer::Rgba(bytes.to_vec())),
        ];
        Ok(WirePixels(buffers.into_iter().flatten().collect()))
    }

    /// All that a terrain has in `rect`.
    pub fn read(terrain: &PixelTerrain, rect: Rect) -> Result<WirePixels, Error> {
        check_area(rect)?;
        WirePixels::new(rect, terrain.read_pixels(rect, &mut Vec::new()))
    }

    /// The buffers, if a record may hold `rect`. Whether they fit it is for the write to check.
    pub fn pixels(&self, rect: Rect) -> Result<Pixels<'_>, Error> {
        check_area(rect)?;
        Ok(self.0.iter().fold(Pixels::new(), |pixels, buffer| match buffer {
            Buffer::Solidity(bytes) => pixels.solidity(bytes),
            Buffer::Materials(ids) => pixels.materials(ids),
            Buffer::Rgba(bytes) => pixels.rgba(bytes),
        }))
    }

    /// The terrain that these were [read](Self::read) from, whole.
    pub fn terrain(&self, size: [u32; 2]) -> Result<PixelTerrain, Error> {
        let mut terrain = PixelTerrain::blank(size)?;
        let pixels = self.pixels(terrain.bounds())?;
        terrain.coloured = pixels.rgba.is_some();
        terrain.write_pixels(terrain.bounds(), pixels)?;
        Ok(terrain)
    }
}

/// An island's pixels, as runs along its rows in reading order: `[x, y, length]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct WireIsland(Vec<[u32; 3]>);

impl WireIsland {
    pub fn new(island: &Island) -> Result<WireIsland, Error> {
        within("pixels in a record", island.area(), MAX_PIXELS)?;
        let mut runs: Vec<_> = island.runs().map(|([x, y], length)| [x as u32, y as u32, length]).collect();
        runs.sort_unstable_by_key(|&[x, y, _]| [y, x]);
        // Runs that were cut at a tile's side are joined, since the wire form knows nothing of tiles.
        runs.dedup_by(|[x, y, length], last| {
            let joins = [*x, *y] == [last[0] + last[2], last[1]];
            last[2] += if joins { *length } else { 0 };
            joins
        });
        Ok(WireIsland(runs))
    }

    pub fn island(&self) -> Result<Island, Error> {
        require(!self.0.is_empty(), "runs", &self.0, "at least one run")?;
        // The row and column at which the last run ended.
        let (mut end, mut area) = ([0, 0], 0);
        for run @ &[x, y, length] in &self.0 {
            let fits = length > 0 && y < MAX_SIDE && x.saturating_add(length) <= MAX_SIDE;
            require(fits, "run", run, "at least a pixel long, and within the largest level")?;
            require([y, x] >= end, "run", run, "after the run before it, in reading order")?;
            (end, area) = ([y, x + length], area + u64::from(length));
        }
        within("pixels in a record", area, MAX_PIXELS)?;
        Ok(Island::from_runs(self.0.iter().map(|&[x, y, length]| ([x as i32, y as i32], length))))
    }
}
