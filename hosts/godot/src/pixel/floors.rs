//! Smoothing the floors of collision shapes.
//!
//! Every corner of an outline is a corner of a pixel, so a slope keeps steps of one pixel, and a `CharacterBody2D` takes
//! each of those for a wall. So a corner on a floor is moved up or down to the floor's mean height round it, as in the
//! height functions of volume-of-fluid methods. Both corners of a step then meet, and so do those of two tiles.

use godot::prelude::*;
use gouge::{PixelTerrain, Rect};

/// The weights of the columns round a corner, from left to right.
const WEIGHTS: [i32; 8] = [1, 2, 3, 4, 4, 3, 2, 1];
/// How many rows above and below a corner the floor is looked for.
const REACH: i32 = 6;
/// A higher step, in pixels, is meant as one.
const HIGHEST_STEP: u32 = 2;
/// Enough for the peak of a heap. A corner that is farther from the floor belongs to something else.
const MOST_SHIFT: f32 = 2.0;

/// Which pixels are solid in a region, and a little way round it.
#[derive(Default)]
pub struct Floors {
    window: Rect,
    solidity: Vec<u8>,
}

impl Floors {
    pub fn read(&mut self, terrain: &PixelTerrain, region: Rect) {
        self.window = region.grown(REACH as u16);
        self.solidity.resize((self.window.size()[0] * self.window.size()[1]) as usize, 0);
        terrain.read_solidity(self.window, &mut self.solidity).expect("the buffer is of the window's size");
    }

    /// A convex piece of that region, smoothed. It is clockwise on the screen, as the piece is. A sliver may vanish.
    pub fn smoothed(&self, piece: &[[f32; 2]]) -> Option<Vec<Vector2>> {
        let mut corners = Vec::new();
        for (index, corner) in piece.iter().enumerate() {
            let [[x, y], next] =
                [corner, &piece[(index + 1) % piece.len()]].map(|corner| corner.map(|pixels| pixels as i32));
            // Along the region's top, a step up belongs to the region above, and this side must rise to meet it.
            let is_top = y == next[1] && y == self.window.min()[1] + REACH;
            let steps = (x + 1..if is_top { next[0] } else { x })
                .filter(|&x| self.is_solid(x - 1, y - 1) != self.is_solid(x, y - 1));
            let moved = |x: i32| Vector2::new(x as f32, self.height([x, y]).unwrap_or(y as f32));
            corners.extend([x].into_iter().chain(steps).map(moved));
        }
        // Moving its neighbours can leave a corner hollow, or on top of the next.
        while let Some(hollow) = (0..corners.len()).find(|&index| !is_convex(&corners, index)) {
            corners.remove(hollow);
        }
        (!is_sliver(&corners)).then_some(corners)
    }

    fn height(&self, [x, y]: [i32; 2]) -> Option<f32> {
        let (mut sum, mut last) = (0, None);
        for (column, weight) in (x - WEIGHTS.len() as i32 / 2..).zip(WEIGHTS) {
            let floor = self.floor_in(column, y)?;
            if last.replace(floor).is_some_and(|last| floor.abs_diff(last) > HIGHEST_STEP) {
                return None;
            }
            sum += weight * floor;
        }
        let mean = sum as f32 / WEIGHTS.iter().sum::<i32>() as f32;
        ((mean - y as f32).abs() <= MOST_SHIFT).then_some(mean)
    }

    /// The row nearest to `y` whose pixel is solid, under one that is not.
    fn floor_in(&self, column: i32, y: i32) -> Option<i32> {
        let mut outwards = (0..REACH).flat_map(|distance| [y - distance, y + distance]);
        outwards.find(|&row| self.is_solid(column, row) && !self.is_solid(column, row - 1))
    }

    fn is_solid(&self, x: i32, y: i32) -> bool {
        let ([left, top], width) = (self.window.min(), self.window.size()[0] as i32);
        self.solidity[((y - top) * width + x - left) as usize] != 0
    }
}

/// Far from the origin, rounding gives so thin a shape the normal of a wall.
fn is_sliver(corners: &[Vector2]) -> bool {
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let twice_area: f32 = sides().map(|(&from, &to)| (from - corners[0]).cross(to - corners[0])).sum();
    let perimeter: f32 = sides().map(|(from, &to)| from.distance_to(to)).sum();
    // Their ratio is the radius of the largest circle in a triangle.
    twice_area <= 0.15 * perimeter
}

fn is_convex(corners: &[Vector2], index: usize) -> bool {
    let [before, corner, after] = [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()]);
    (corner - before).cross(after - corner) > 1e-3
}
