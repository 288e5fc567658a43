//! Follows two worms: with one view while they are close, and one each when they part.

use glam::{Vec2, vec2};
use gouge::{Camera, PixelTerrain};

use super::game::Game;

/// Terrain pixels from the top of the screen to the bottom, at the closest.
const HEIGHT: f32 = 380.0;
/// How far the shared view draws back before it splits.
const WIDEST: f32 = 0.7;

pub struct Cameras {
    /// The centres of the screens whose left and right halves are shown, once there has been a frame.
    eyes: Option<[Vec2; 2]>,
    scale: f32,
    /// The player on the left, while the screen is split.
    split: Option<usize>,
}

impl Cameras {
    pub fn new() -> Cameras {
        Cameras { eyes: None, scale: 1.0, split: None }
    }

    /// The views from left to right, moved on by `dt` seconds and jolted by `shake`.
    pub fn follow(&mut self, game: &Game, size: [u32; 2], shake: Vec2, dt: f32) -> Vec<Camera> {
        let ease = |rate: f32| 1.0 - (-rate * dt).exp();
        let (worms, closest) = (game.worms.map(|worm| worm.at), size[1] as f32 / HEIGHT);
        let screen = Vec2::from(size.map(|side| side as f32));
        let fit = (screen / closest / ((worms[0] - worms[1]).abs() + vec2(200.0, 170.0))).min_element();
        if fit < WIDEST {
            self.split.get_or_insert(usize::from(worms[1].x < worms[0].x));
        } else if fit > WIDEST * 1.15 {
            self.split = None;
        }
        self.scale += (fit.clamp(WIDEST, 1.0) - self.scale) * ease(2.5);

        let zoom = closest * self.scale;
        let (view, lift) = (screen / zoom, Vec2::Y * 15.0);
        let quarter = Vec2::X * view.x / 4.0;
        let wanted = match self.split {
            Some(left) => [left, 1 - left].map(|one| inside(&game.terrain, worms[one] - lift, view * vec2(0.5, 1.0))),
            None => {
                let middle = inside(&game.terrain, worms[0].midpoint(worms[1]) - lift, view);
                [middle - quarter, middle + quarter]
            }
        };
        let wanted = [wanted[0] + quarter, wanted[1] - quarter];
        let eyes = self.eyes.get_or_insert(wanted);
        *eyes = [0, 1].map(|side| eyes[side].lerp(wanted[side], ease(6.0)));

        let camera = |width, centre: Vec2| Camera::new([width, size[1]]).with_zoom(zoom).with_centre(centre + shake);
        if size[0] < 2 || eyes[0].distance(eyes[1]) < 1.5 {
            return vec![camera(size[0], eyes[0])];
        }
        vec![camera(size[0] / 2, eyes[0] - quarter), camera(size[0].div_ceil(2), eyes[1] + quarter)]
    }
}

/// The nearest centre at which a view of this size stays within the level's sides and floor.
pub fn inside(terrain: &PixelTerrain, centre: Vec2, view: Vec2) -> Vec2 {
    let level = Vec2::from(terrain.size().map(|side| side as f32));
    let half = view.min(level) / 2.0;
    vec2(centre.x.clamp(half.x, level.x - half.x), centre.y.min(level.y - half.y))
}
