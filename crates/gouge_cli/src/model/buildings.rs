//! The meshes of a timber bridge and a log hut, without their snow. Each runs along z, and sizes are in metres.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use super::loft::{Loft, at};
use super::mesh::Mesh;

/// The bridge's width and length, and how far its middle rises over its ends.
pub const DECK: Vec2 = vec2(2.6, 15.0);
pub const ARCH: f32 = 0.55;
/// The hut's walls, the depth of its porch, all that its roof covers, and that roof's slope.
pub const HUT: Vec3 = vec3(3.8, 2.2, 3.0);
pub const PORCH: f32 = 1.7;
pub const EAVES: Vec2 = vec2(HUT.x + 1.0, HUT.z + 2.0 * PORCH - 0.4);
pub const PITCH: f32 = 0.55;
pub const LANTERN: Vec3 = vec3(1.1, 1.85, EAVES.y / 2.0 + 0.25);

const STONE: [f32; 4] = [0.12, 0.115, 0.115, 0.0];
const IRON: [f32; 4] = [0.02, 0.02, 0.02, 0.0];
/// Far brighter than white, so that it glows in the shade.
const FLAME: [f32; 4] = [26.0, 9.0, 1.0, 0.0];
const WINDOW: [f32; 4] = [6.0, 2.0, 0.25, 0.0];

/// No two boards are quite alike.
fn wood(board: usize) -> [f32; 4] {
    let shade = 0.75 + 0.12 * (board * 7 % 5) as f32;
    [0.15 * shade, 0.078 * shade, 0.036 * shade, 0.0]
}

/// A square timber between two points.
fn beam(loft: &mut Loft, [from, to]: [Vec3; 2], half: f32, colour: [f32; 4]) {
    let turn = glam::Quat::from_rotation_arc(Vec3::Z, (to - from).normalize());
    loft.block(
        Mat4::from_rotation_translation(turn, from.midpoint(to)),
        [half, half, from.distance(to) / 2.0 + half / 2.0],
        colour,
    );
}

/// About its middle, with its ends at a height of 0.
pub fn bridge() -> Mesh {
    const BOARDS: usize = 60;
    const BAYS: usize = 10;
    let mut loft = Loft::default();
    let on_deck = |x: f32, share: f32| vec3(x, ARCH * 4.0 * share * (1.0 - share), DECK.y * (share - 0.5));
    for board in 0..BOARDS {
        let Vec3 { y, z, .. } = on_deck(0.0, (board as f32 + 0.5) / BOARDS as f32);
        let tilt = Mat4::from_rotation_x(8.0 * ARCH * z / (DECK.y * DECK.y));
        loft.block(at(0.0, y - 0.05, z) * tilt, [DECK.x / 2.0 + 0.02 * (board % 3) as f32, 0.04, 0.115], wood(board));
    }
    for (bay, x) in (0..=BAYS).flat_map(|bay| [-1.0, 1.0].map(|side| (bay, side * (DECK.x / 2.0 - 0.08)))) {
        let [here, next] = [bay, bay + 1].map(|post| on_deck(x, post as f32 / BAYS as f32));
        beam(&mut loft, [here - Vec3::Y * 0.3, here + Vec3::Y * 1.15], 0.055, wood(bay));
        for (height, half) in [(-0.22, 0.13), (0.62, 0.03), (1.05, 0.045)].into_iter().filter(|_| bay < BAYS) {
            beam(&mut loft, [here, next].map(|end| end + Vec3::Y * height), half, wood(bay + 2));
        }
        // Trestles stand on either side of the lane, and are braced towards the middle.
        if bay == 3 || bay == BAYS - 3 {
            beam(&mut loft, [here.with_y(-3.6), here - Vec3::Y * 0.3], 0.12, wood(bay));
            beam(
                &mut loft,
                [here.with_y(-1.6), on_deck(x, 0.5 + here.z.signum() * 0.06) - Vec3::Y * 0.3],
                0.07,
                wood(1),
            );
        }
    }
    loft.smooth()
}

/// About the middle of its floor, with its door towards z.
pub fn hut() -> Mesh {
    const LOG: f32 = 0.11;
    let mut loft = Loft::default();
    let log = |loft: &mut Loft, place: Mat4, half: f32, colour: [f32; 4]| {
        let rings = [(-half, 0.0), (-half, LOG), (-half, LOG), (half, LOG), (half, LOG), (half, 0.0)];
        loft.tube(place, 10, 1.0, &rings.map(|(y, radius)| (y, radius * 1.1, radius * 1.1, colour)));
    };
    let ridge = HUT.y + PITCH * EAVES.x / 2.0;
    for (course, side) in (0..(ridge / (2.0 * LOG)) as usize - 1).flat_map(|course| [(course, -1.0), (course, 1.0)]) {
        let y = LOG * (2 * course) as f32;
        // The gables narrow under the roof.
        let half = (HUT.x / 2.0 + 0.25).min((ridge - y - 0.25) / PITCH);
        log(&mut loft, at(0.0, y, side * HUT.z / 2.0) * Mat4::from_rotation_z(FRAC_PI_2), half, wood(course));
        if y < HUT.y {
            log(
                &mut loft,
                at(side * HUT.x / 2.0, y + LOG, 0.0) * Mat4::from_rotation_x(FRAC_PI_2),
                HUT.z / 2.0 + 0.25,
                wood(course + 3),
            );
        }
    }
    for side in [-1.0, 1.0] {
        let slope =
            at(side * EAVES.x / 4.0, ridge.midpoint(HUT.y) - 0.06, 0.0) * Mat4::from_rotation_z(-side * PITCH.atan());
        loft.block(slope, [EAVES.x / 4.0 * PITCH.hypot(1.0), 0.045, EAVES.y / 2.0], wood(0));
        let post = vec3(side * HUT.x / 2.0, -0.2, EAVES.y / 2.0 - 0.2);
        beam(&mut loft, [post, post.with_y(HUT.y + 0.15)], 0.07, wood(4));
    }
    beam(&mut loft, [-1.0, 1.0].map(|side| vec3(side * HUT.x / 2.0, HUT.y + 0.05, EAVES.y / 2.0 - 0.2)), 0.06, wood(2));
    let front = HUT.z / 2.0 + LOG;
    loft.block(at(-0.6, 0.85, front), [0.45, 0.95, 0.04], [0.12, 0.02, 0.015, 0.0]);
    loft.block(at(0.9, 1.25, front), [0.36, 0.3, 0.03], WINDOW);
    for half in [[0.4, 0.025, 0.045], [0.025, 0.34, 0.045]] {
        loft.block(at(0.9, 1.25, front), half, wood(0));
    }
    loft.block(at(-0.9, ridge - 0.1, -0.8), [0.25, 0.75, 0.25], STONE);
    beam(&mut loft, [LANTERN + vec3(0.0, 0.38, -0.5), LANTERN + Vec3::Y * 0.38], 0.015, IRON);
    beam(&mut loft, [LANTERN + Vec3::Y * 0.38, LANTERN + Vec3::Y * 0.1], 0.008, IRON);
    loft.blob(Mat4::from_translation(LANTERN), [0.07, 0.11, 0.07], 8, 0.6, FLAME);
    loft.blob(Mat4::from_translation(LANTERN + Vec3::Y * 0.12), [0.1, 0.035, 0.1], 8, 1.0, IRON);
    loft.smooth()
}
