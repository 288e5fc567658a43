//! Land and loose pieces in rapier2d, with no engine and no window.
//!
//! The land is a fixed collider for each tile, replaced when the tile changes. A blast cuts pieces loose, which fall
//! as rigid bodies and are stamped back into the land where they come to rest.
//!
//! Rapier works in the terrain's own pixels here, with y down, so no position or angle needs converting.

use std::collections::HashMap;

use gouge::{Anchors, Brush, Edit, Error, Layer, Outlines, Piece, PixelTerrain, Rect, Region};
use rapier2d::prelude::*;

const PIXELS_PER_METRE: f32 = 50.0;
/// The mass of a pixel.
const DENSITY: f32 = 0.01;
/// How far polygons may stray from the pixels.
const TOLERANCE: f32 = 1.0;

/// One collider from the convex pieces of some regions, if they have any.
fn collider_of<'a>(regions: impl IntoIterator<Item = &'a Region>) -> Option<ColliderBuilder> {
    let convex = |corners: &[[f32; 2]]| SharedShape::convex_polyline(corners.iter().map(|&at| at.into()).collect());
    let shapes = regions.into_iter().flat_map(Region::pieces).filter_map(convex);
    let shapes: Vec<_> = shapes.map(|shape| (Pose::IDENTITY, shape)).collect();
    (!shapes.is_empty()).then(|| ColliderBuilder::compound(shapes).friction(0.8))
}

struct Game {
    terrain: PixelTerrain,
    physics: PhysicsWorld,
    outlines: Outlines,
    land: HashMap<Rect, ColliderHandle>,
    falling: Vec<(RigidBodyHandle, Piece)>,
}

impl Game {
    fn new(terrain: PixelTerrain) -> Result<Game, Error> {
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vector::new(0.0, 9.81 * PIXELS_PER_METRE);
        physics.integration_parameters.length_unit = PIXELS_PER_METRE;
        Ok(Game { terrain, physics, outlines: Outlines::new(TOLERANCE)?, land: HashMap::new(), falling: Vec::new() })
    }

    /// Carves, and makes a body of each island that this leaves.
    fn blast(&mut self, radius: u32, at: [i32; 2]) -> Result<(), Error> {
        let report = self.terrain.apply(&Edit::carve(Brush::circle(radius), at).specks(16));
        for island in self.terrain.islands(report.bounds().unwrap_or_default(), Anchors::default()) {
            if let Some(piece) = self.terrain.detach(&island) {
                self.let_fall(piece)?;
            }
        }
        Ok(())
    }

    /// The body's origin is the piece's top left corner, which is what `stamp` takes.
    fn let_fall(&mut self, piece: Piece) -> Result<(), Error> {
        let mut outlines = Outlines::new(TOLERANCE)?;
        outlines.update(piece.terrain());
        let Some(collider) = collider_of(outlines.regions()) else { return Ok(()) };

        // The mass is that of the pixels, not of the polygons that stand in for them.
        let mass = piece.mass(DENSITY)?;
        let collider =
            collider.mass_properties(MassProperties::new(mass.centre().into(), mass.total(), mass.inertia()));
        let body = RigidBodyBuilder::dynamic().translation(piece.origin().map(|v| v as f32).into());
        println!("{} pixels came loose at {:?}: {mass:?}", piece.area(), piece.origin());
        self.falling.push((self.physics.insert(body, collider).0, piece));
        Ok(())
    }

    /// Replaces the collider of each tile that has changed, whatever changed it.
    fn follow_land(&mut self) {
        for rect in self.outlines.update(&self.terrain).to_vec() {
            if let Some(old) = self.land.remove(&rect) {
                self.physics.remove_collider(old);
            }
            if let Some(collider) = collider_of(self.outlines.region(rect)) {
                self.land.insert(rect, self.physics.insert_collider(collider, None));
            }
        }
    }

    /// Makes land again of each piece that has come to rest, and forgets those that have left the level.
    fn settle(&mut self) -> Result<(), Error> {
        for (handle, piece) in std::mem::take(&mut self.falling) {
            let body = &self.physics.bodies[handle];
            let (corner, radians) = (body.translation().to_array(), body.rotation().angle());
            if body.is_sleeping() {
                let added = self.terrain.stamp(piece.terrain(), corner, radians)?.added();
                println!("{added} pixels came to rest at {corner:.1?}, turned by {:.0}°", radians.to_degrees());
            } else if corner[1] < 2.0 * self.terrain.size()[1] as f32 {
                self.falling.push((handle, piece));
                continue;
            }
            self.physics.remove_body(handle);
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), Error> {
        self.follow_land();
        self.physics.step();
        self.settle()
    }
}

/// A floor of rock, and two towers that each hold out an arm.
fn level() -> Result<PixelTerrain, Error> {
    let mut terrain = PixelTerrain::blank([640, 320])?;
    terrain.apply(&Edit::fill(Brush::rectangle([640, 32]), [320, 304], [90; 3]).layer(Layer::Indestructible));
    for x in [120, 400] {
        terrain.fill(&Brush::rectangle([24, 220]), [x, 178], [120, 80, 40]);
        terrain.fill(&Brush::capsule([0, 0], [90, -10], 14), [x, 70], [120, 80, 40]);
    }
    Ok(terrain)
}

/// Draws the land in text.
fn show(terrain: &PixelTerrain) {
    let [width, height] = terrain.bounds().max();
    for y in (8..height).step_by(16) {
        let row: String = (4..width).step_by(8).map(|x| if terrain.is_solid([x, y]) { '#' } else { ' ' }).collect();
        println!("{}", row.trim_end());
    }
}

fn main() -> Result<(), Error> {
    let mut game = Game::new(level()?)?;
    show(&game.terrain);
    game.blast(24, [120, 150])?;
    game.blast(24, [400, 230])?;
    let loose: u64 = game.falling.iter().map(|(_, piece)| piece.area()).sum();
    let fixed = game.terrain.counts().destructible;

    // Half a minute, at rapier's 60 steps a second.
    for _ in 0..1800 {
        game.step()?;
    }
    show(&game.terrain);

    // Turning a piece, or stamping it a little way into the floor, gains or loses a few pixels.
    let landed = game.terrain.counts().destructible - fixed;
    assert!(loose > 0 && landed.abs_diff(loose) < loose / 50, "{landed} of {loose} pixels landed");
    Ok(())
}
