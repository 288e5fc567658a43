//! What a step of a contact does to the ground, as plain data that a record can hold.

use crate::error::Error;
use crate::ground::layers::moved::DEPTHS_TO_A_RISE;
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::moving::{Footprint, Taking};
use crate::ground::press::{Kind, shade};
use crate::ground::{Press, Shape, SoftGround};
use crate::rect::Rect;
use crate::tile::{self, SIDE};
use crate::vector::{along, axes, dot, length, scale, unit, wide};

/// A shape scours the texels whose floor it is within this much of, in the unit of depths.
const SCOURING_GAP: u16 = 30;
/// What it throws lands this many times its own reach behind its middle.
const THROW: f64 = 1.6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Imprint {
    pub press: Press,
    /// Whether the soil is pushed, and not pressed. Then there is no more to it.
    pub pushes: bool,
    /// With none, any tread that was there is smoothed away.
    pub track: Option<Track>,
    pub scour: Option<Scour>,
}

/// A tread, and how far along its pattern the press begins, from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub stamp: Shape,
    pub phase: f32,
}

/// What a spinning shape takes from under itself, in the unit of rises, and the way that it throws it, in the level's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scour {
    pub depth: u8,
    pub towards: [f32; 2],
}

impl Shape {
    /// The length after which a tread repeats.
    pub(super) fn check_tread(&self) -> Result<f64, Error> {
        self.checked_bound()?;
        match self.0 {
            Kind::Stamp { size, .. } if size.iter().all(|&side| side >= 0.001) => Ok(size[1].into()),
            _ => Err(Error::invalid("tread", self, "a stamp of at least a millimetre a side")),
        }
    }
}

impl SoftGround {
    pub(super) fn imprint(&mut self, Imprint { press, pushes, track, scour }: &Imprint) -> Result<(), Error> {
        if *pushes {
            return self.push(press).map(drop);
        }
        self.apply(press)?;
        if track.is_some() || self.has_moved_soil() {
            self.lay_tread(press, track.as_ref())?;
        }
        scour.map_or(Ok(()), |scour| self.scour(press, scour))
    }

    /// The same for one that may come from anyone.
    #[cfg(feature = "serde")]
    pub(crate) fn imprint_within(&mut self, imprint: &Imprint) -> Result<(), Error> {
        use crate::error::require;
        use crate::vector::sub;
        self.check_within(&imprint.press, crate::ground::moving::LIMIT)?;
        if let Some(Track { stamp, phase }) = &imprint.track {
            stamp.check_tread()?;
            require((0.0..=1.0).contains(phase), "phase", phase, "from 0 to 1")?;
        }
        let [from, to] = [imprint.press.from, imprint.press.to].map(|pose| pose.position().0);
        require(length(sub(to, from)) <= 64.0, "a contact's move", sub(to, from), "at most 64 m")?;
        self.imprint(imprint)
    }

    /// Writes the tread of the strip that a shape's middle has passed over.
    fn lay_tread(&mut self, press: &Press, track: Option<&Track>) -> Result<(), Error> {
        let ((from, _), (to, rotation)) = (self.land.locate(press.from)?, self.land.locate(press.to)?);
        let axes = axes(rotation);
        let travel = [to[0] - from[0], to[2] - from[2]];
        let Some(heading) = unit(travel) else { return Ok(()) };
        // The pattern faces as the shape does, so in reverse it runs backwards.
        let forward = scale(heading, dot(heading, [-axes[0][2], axes[0][0]]).signum());
        let right = [forward[1], -forward[0]];
        // Strips overlap a little, or a bend would leave wedges between them.
        let half = [length(travel) / 2.0 + self.land.texel / 2.0, Footprint::of(&press.shape.0, to, axes).reach(right)];
        let strip = Footprint {
            middle: along([from[0], from[2]], travel, 0.5),
            axes: [forward, right],
            half,
            half_height: 0.0,
        };
        let (texels, start) = (strip.texels(&self.land, 0.0), (dot(travel, forward) / 2.0) as f32);
        let lug = |along: f32, across: f32| {
            let Some(Track { stamp: Shape(Kind::Stamp { image, size, relief }), phase }) = track else { return 0.0 };
            let (row, column) = (phase + (along + start) / size[1], across / size[0] + 0.5);
            let [columns, rows] = image.size().map(|side| side as f32);
            shade(image, [(column * columns) as u32, ((row - row.floor()) * rows) as u32])
                .filter(|_| column >= 0.0)
                .map_or(0.0, |shade| relief * f32::from(shade) / 255.0)
        };

        let (fallen, mut changes) = (self.fallen(), Vec::new());
        for coord in tile::touching(texels) {
            let (prints, moved) = (self.layers.prints.tiles.get(coord), self.layers.moved.tiles.get(coord));
            let Some(prints) = prints.filter(|_| track.is_some() || moved.is_some()) else { continue };
            let Rect { min, max } = tile::rect_of(coord).intersection(texels);
            for z in min[1]..max[1] {
                let (first, step) = strip.locate(&self.land, [min[0], z]);
                for x in min[0]..max[0] {
                    let [along, across] = [0, 1].map(|side| first[side] + step[side] * (x - min[0]) as f32);
                    if along.abs() <= half[0] as f32 && across.abs() <= half[1] as f32 {
                        let (x, z) = (x as usize % SIDE, z as usize % SIDE);
                        // In a shallow rut the tread is squeezed.
                        let depth =
                            ((lug(along, across) / DEPTH_UNIT as f32) as u16).min(prints.depth(x, z, fallen) / 2);
                        let depth = depth.min(u8::MAX.into()) as u8;
                        if depth != moved.map_or(0, |tile| tile.tread(z * SIDE + x, fallen)) {
                            changes.push((z * SIDE + x, depth));
                        }
                    }
                }
            }
            if !changes.is_empty() {
                self.begin_moving();
                let treads = &mut self.open_moved(coord).treads;
                changes.drain(..).for_each(|(index, depth)| treads[index] = depth);
            }
        }
        Ok(())
    }

    /// Takes a thin layer from where the shape touches, and heaps it behind.
    fn scour(&mut self, press: &Press, Scour { depth, towards }: Scour) -> Result<(), Error> {
        let (position, rotation) = self.land.locate(press.to)?;
        let footprint = Footprint::of(&press.shape.0, position, axes(rotation));
        let Some(towards) = unit(wide(towards)) else { return Ok(()) };
        let landing = along(footprint.middle, towards, THROW * footprint.reach(towards) + 2.0 * self.land.texel);
        let landing = landing.map(|metres| metres / self.land.texel);
        if !self.land.is_ground(landing) {
            return Ok(());
        }
        let (mut taken, mut volume) = (Vec::new(), 0);
        for (coord, own) in self.lone_print(&Press::new(&press.shape, press.to))? {
            let texels = tile::rect_of(coord).intersection(footprint.texels(&self.land, 0.0));
            let (layer, rises, prints) =
                (self.land.layer.read(texels, 0.0), self.read_rises(texels), self.read_prints(texels));
            let places =
                (texels.min[1]..texels.max[1]).flat_map(|z| (texels.min[0]..texels.max[0]).map(move |x| [x, z]));
            let amounts = Vec::from_iter(places.enumerate().map(|(index, [x, z])| {
                let own = own.depths[z as usize % SIDE * SIDE + x as usize % SIDE];
                let top =
                    (layer[index] / DEPTH_UNIT as f32) as i32 + i32::from(rises[index]) * i32::from(DEPTHS_TO_A_RISE);
                let left = (top - i32::from(prints[index])) / i32::from(DEPTHS_TO_A_RISE);
                if own > 0 && own.saturating_add(SCOURING_GAP) >= prints[index] {
                    -left.clamp(0, depth.into()) as i16
                } else {
                    0
                }
            }));
            volume += amounts.iter().map(|amount| u64::from(amount.unsigned_abs())).sum::<u64>();
            taken.push((texels, amounts));
        }
        self.begin_moving();
        if self.pour(landing, volume) {
            taken.into_iter().for_each(|(texels, mut amounts)| self.shift(texels, &mut amounts, Taking::Soil));
        }
        Ok(())
    }
}
