//! Each function here holds the fragments of one page, and its arguments are what they take for granted.
//! They are compiled and never run. Whole samples need no function: `build.rs` makes a module of each.
#![allow(unused, clippy::all, reason = "a sample shows a call, and does nothing with its result")]

use gouge::*;
use gouge_wgpu::*;

type Done = Result<(), Box<dyn std::error::Error>>;
type Matrix = [[f32; 4]; 4];
type Pass = wgpu::RenderPass<'static>;

fn chosen() -> bool {
    false
}

macro_rules! samples {
    ($page:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $page, ".rs"))
    };
}

// The whole samples. It also names each page's function, so a page with fragments and none fails to compile.
include!(concat!(env!("OUT_DIR"), "/roll.rs"));

struct Frame {
    device: wgpu::Device,
    queue: wgpu::Queue,
    encoder: wgpu::CommandEncoder,
    pass: Pass,
    cursor: Cursor,
    format: wgpu::TextureFormat,
}

fn pixel_terrain_page(mut terrain: PixelTerrain, crater: Brush, queue: EditQueue, camera: Camera) -> Done {
    let (at, mouse) = ([0, 0], [0, 0]);
    samples!("pixel_terrain")
}

fn collisions_page(mut terrain: PixelTerrain, blast: Brush, [walk, fall, gravity, dt]: [f32; 4]) -> Done {
    const NET: Material = Material::PLAIN;
    let [centre, rocket, velocity] = [[0.0; 2]; 3];
    samples!("collisions")
}

fn living_land_page(mut terrain: PixelTerrain, at: [i32; 2]) -> Done {
    samples!("living_land")
}

fn islands_page(camera: Camera, corner: [f32; 2], radians: f32) -> Done {
    samples!("islands")
}

fn soft_ground_page(mut ground: SoftGround, [boot, ball]: [Shape; 2], [pose, last]: [Pose; 2]) -> Done {
    let (position, quaternion) = ([0.0; 3], [0.0; 4]);
    samples!("soft_ground")
}

fn materials_page(mut ground: SoftGround, cover: Heightmap, splash: Brush, pose: Pose) -> Done {
    let ([x, z, frame_seconds], place, feet) = ([0.0; 3], [0.0; 2], [0.0; 3]);
    samples!("materials")
}

fn saves_page(frame: Frame, mut terrain: PixelTerrain, mut ground: SoftGround, mut renderer: GroundRenderer) -> Done {
    let (device, [blast, grenade], at) = (frame.device, [1, 2].map(Brush::circle), [0, 0]);
    let bricks = Image::from_rgba([1, 1], [0; 4])?;
    let level = ground.clone();
    samples!("saves")
}

fn wgpu_page(
    frame: Frame,
    terrain: PixelTerrain,
    mut ground: SoftGround,
    mut renderer: GroundRenderer,
    rest: (Pass, Pass, wgpu::TextureView, GroundView, GroundChanges),
) -> Done {
    fn draw_my_character(_: &mut wgpu::RenderPass, _: Matrix) {}
    let Frame { device, queue, mut encoder, mut pass, mut cursor, format } = frame;
    let (mut main_pass, mut shadow_pass, shadow_map, view, changes) = rest;
    let ([feet, eye, wheel], [view_projection, sun_matrix]) = ([[0.0; 3]; 3], [Matrix::default(); 2]);
    let (window_size, player, seconds, target) = ([1, 1], [0.0; 2], 0.0, Target::new(format));
    samples!("wgpu")
}

use in_bevy::bevy_page;

mod in_bevy {
    use bevy::prelude::*;
    use bevy_gouge::prelude::*;

    use super::{Done, chosen};

    #[derive(Component)]
    struct Player;

    pub fn bevy_page(
        mut app: App,
        mut commands: Commands,
        assets: AssetServer,
        mut ground: Ground,
        entity: Entity,
    ) -> Done {
        let (fox, wheel, place) = (Handle::default(), Transform::default(), Vec2::ZERO);
        samples!("bevy")
    }
}

#[test]
fn the_readme_quotes_the_bevy_examples_whole() {
    let readme = include_str!("../../../README.md");
    assert!(readme.contains(include_str!("../../bevy_gouge/examples/dig.rs")));
    assert!(readme.contains(include_str!("../../bevy_gouge/examples/snow.rs")));
}

#[test]
fn the_hosts_pages_quote_their_examples_whole() {
    assert!(include_str!("../../../docs/c.md").contains(include_str!("../../../hosts/c/examples/crater.c")));
    let canvas = include_str!("../../../hosts/web/examples/canvas.html");
    assert!(include_str!("../../../docs/javascript.md").contains(canvas));
}

#[test]
fn the_guides_quote_their_games_whole() {
    let worms = include_str!("../../../docs/guide-worms.md");
    assert!(worms.contains(include_str!("../../bevy_gouge/examples/artillery.rs")));
    let snow = include_str!("../../../docs/guide-snow.md");
    assert!(snow.contains(include_str!("../../bevy_gouge/examples/snow_walk.rs")));
}
