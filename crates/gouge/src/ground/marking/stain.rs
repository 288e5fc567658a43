//! Painting stains, and reading them.

use triomphe::Arc as Shared;

use crate::brush::{Brush, Ink};
use crate::error::{Error, require, within};
use crate::ground::layers::stains::{Stain, StainTile};
use crate::ground::{Place, SoftGround};
use crate::rect::Rect;
use crate::tile::{SIDE, locate, ones, rect_of};

/// The most tiles that one stain may span, which hold 200 MB.
const MAX_TILES: u64 = 4096;

impl SoftGround {
    /// Paints the ground, over any stain that is there. A pixel of the brush is a [`texel`](Self::texel),
    /// not a metre. Its y runs along z, and its origin lands on `place`. The stain lasts until
    /// 5 cm of snow has fallen on it.
    ///
    /// It fails if the place is not finite, or if it takes over 4,096 squares of 64 texels a side to
    /// cover what is in the level of the brush's bounds.
    ///
    /// ```
    /// use gouge::{Brush, SoftGround};
    ///
    /// let mut ground = SoftGround::new([100.0, 100.0])?;
    /// ground.stain(&Brush::circle(10), [20.0, 20.0], [140, 0, 0, 200])?;
    /// ground.refill(0.025)?;
    /// assert_eq!(ground.stain_at([20.1, 20.0]), Some([140, 0, 0, 100]));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn stain(&mut self, brush: &Brush, place: impl Into<Place>, ink: impl Into<Ink>) -> Result<(), Error> {
        self.stain_within(brush, place.into(), &ink.into(), MAX_TILES)
    }

    pub(crate) fn stain_within(&mut self, brush: &Brush, place: Place, ink: &Ink, limit: u64) -> Result<(), Error> {
        require(place.0.iter().all(|v| v.is_finite()), "place", place.0, "finite")?;
        let (at, bounds) = (self.land.to_texels(place).map(|v| v.floor() as i32), brush.bounds());
        let [min, max] = [bounds.min, bounds.max].map(|ends| [0, 1].map(|i| i64::from(ends[i]) + i64::from(at[i])));
        let reach = Rect::clamped(min, max).intersection(self.land.bounds());
        if reach.is_empty() {
            return Ok(());
        }
        // Counted from the stain's own corner, so that where it lies does not decide whether it is refused.
        let tiles = reach.size().map(|side| u64::from(side).div_ceil(SIDE as u64));
        within("tiles under the stain", tiles[0] * tiles[1], limit)?;

        let fallen = self.fallen();
        let stains = &mut self.layers.stains;
        stains.tick = stains.tick.saturating_add(1);
        let fresh = Stain { colour: [0; 4], snow: 0, author: self.staging.author, tick: stains.tick };
        let (stencil, corner) = brush.stencil(at, reach);
        let colour = ink.colours(brush, at);
        for (coord, mask) in stencil.planes(corner, reach) {
            let [left, top] = rect_of(coord).min;
            let covered = (0..SIDE).flat_map(|z| ones(mask[z]).map(move |x| (x, z)));
            let inked = covered.map(|(x, z)| (z * SIDE + x, colour([left + x as i32, top + z as i32])));
            let mut inked = inked.filter(|(_, colour)| colour[3] > 0).peekable();
            // A tile that gets only clear ink is not made.
            if inked.peek().is_some() {
                let slot = stains.tiles.slot(coord);
                let tile = Shared::make_mut(slot.get_or_insert_with(|| Shared::new(StainTile::new(fallen))));
                tile.catch_up(fallen);
                inked.for_each(|(index, colour)| tile.paint(index, Stain { colour, ..fresh }));
            }
        }
        Ok(())
    }

    /// The stain on the texel at a place, in sRGB with straight alpha, faded by the snow on it. It is
    /// all zeros where there is none, and `None` outside the level.
    pub fn stain_at(&self, place: impl Into<Place>) -> Option<[u8; 4]> {
        let at = self.land.inside(place.into())?;
        let (coord, [x, z]) = locate(self.land.texel_at(at));
        Some(self.layers.stains.tiles.get(coord).map_or([0; 4], |tile| tile.colour(z * SIDE + x, self.fallen())))
    }

    /// Says who makes this copy's stains. Where two peers stain a texel at the same tick, the higher
    /// author wins. It starts at 0, and is not saved, restored or hashed.
    pub fn set_author(&mut self, author: u16) {
        self.staging.author = author;
    }
}
