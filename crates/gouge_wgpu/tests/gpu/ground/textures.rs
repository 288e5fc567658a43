//! An artist's textures, as they are drawn.

use glam::{Mat4, Vec3, vec3};
use gouge::{GroundTexture, Heightmap, Image, Shape, SoftGround, Soil};
use gouge_wgpu::{GroundView, Light};

use super::host::*;
use super::looks::place_of;

fn plain(colour: [u8; 3], side: u32) -> Image {
    Image::from_fn([side; 2], |_| [colour[0], colour[1], colour[2], 255]).unwrap()
}

/// Light from straight above, with no colour of its own.
fn evenly_lit(ground: SoftGround, focus: [f32; 3]) -> Host {
    let mut host = Host::new(ground, focus);
    host.screen.renderer.set_light(Light::default().sun([0.0, 1.0, 0.0], [0.3; 3]).sky([1.0; 3]).fog([0.0; 3], 0.0));
    host
}

#[test]
fn each_state_of_each_soil_shows_its_own_and_removing_them_gives_back_the_built_in_look() {
    let beyond = Heightmap::from_fn([2, 41], |[_, z]| f32::from(z > 24)).unwrap();
    let mut ground =
        SoftGround::builder([4.0, 4.0]).soil(Soil::MUD.rim(0.0)).soil_where(Soil::SAND, beyond).build().unwrap();
    for (x, y) in [(2.0, 0.7), (3.0, 0.4)] {
        ground.press(&Shape::cuboid([0.3, 0.5, 0.3]), [x, y, 1.5]).unwrap();
    }
    let (mut host, view) = (evenly_lit(ground, [2.0, 0.3, 2.0]), overhead([2.0, 2.0], 3.0, [2.0, 1.0, 2.0]));
    let before = host.look(view).colours;
    let [red, green, blue] = [([220, 0, 0], 4), ([0, 220, 0], 16), ([0, 0, 220], 8)]
        .map(|(colour, side)| GroundTexture::new(&plain(colour, side), 1.0));
    host.ground.set_soil_textures(0, &red, &green).unwrap();
    host.ground.set_bare_texture(&blue).unwrap();
    let after = host.look(view).colours;
    for (pixel, colour) in after.iter().enumerate() {
        let [x, z] = place_of(pixel, [2.0, 2.0], 3.0);
        let near = [1.0, 2.0, 3.0].iter().position(|middle| (x - middle).abs() < 0.2 && (z - 1.5).abs() < 0.2);
        if let Some(channel) = near {
            assert!((0..3).all(|other| (colour[other] > 100) == (other == channel)), "{colour:?} at {x}, {z}");
        } else if z > 2.9 {
            assert!(
                colour.iter().zip(before[pixel]).all(|(a, b)| a.abs_diff(b) < 25),
                "the sand has changed at {x}, {z}"
            );
        }
    }
    host.ground.remove_textures();
    assert!(host.look(view).colours == before);
}

#[test]
fn a_normal_map_leans_the_way_that_gltf_says() {
    let mut host = Host::new(SoftGround::builder([4.0, 4.0]).soil(Soil::MUD).build().unwrap(), [2.0, 0.3, 2.0]);
    // Leaning right is towards x, and leaning up the picture is against z.
    for (normal, towards) in [([218, 128, 218], Vec3::X), ([128, 218, 218], Vec3::NEG_Z)] {
        let texture = GroundTexture::new(&plain([200; 3], 4), 1.0).normal(&plain(normal, 4));
        host.ground.set_soil_textures(0, &texture, &texture).unwrap();
        let [facing, away] = [towards, -towards].map(|way| {
            host.screen.renderer.set_light(Light::default().sun(way + Vec3::Y, [2.0; 3]).sky([0.05; 3]));
            host.look(overhead([2.0, 2.0], 1.0, [2.0, 1.0, 2.0])).colours[0][0]
        });
        assert!(facing > away + 60, "{facing} and {away} for {towards}");
    }
}

/// Squares of 12.5 cm, in a metre.
fn chequered(side: f32, depth: f32) -> SoftGround {
    let squares = Image::from_fn([64; 2], |[x, y]| if (x / 8 + y / 8) % 2 == 0 { [250; 4] } else { [30; 4] }).unwrap();
    let texture = GroundTexture::new(&squares, 1.0).height(&plain([128; 3], 64));
    let mut ground = SoftGround::builder([side; 2]).depth(depth).build().unwrap();
    ground.set_soil_textures(0, &texture, &texture).unwrap();
    ground
}

#[test]
fn a_texture_does_not_repeat_and_is_not_stretched_down_a_wall() {
    // The picture is 16 repeats wide, so one is 8 pixels.
    let mut ground = chequered(40.0, 0.3);
    let halves = Image::from_fn([64; 2], |[x, _]| [if x < 32 { 250 } else { 30 }; 4]).unwrap();
    ground.set_soil_textures(0, &GroundTexture::new(&halves, 1.0), &GroundTexture::new(&halves, 1.0)).unwrap();
    let colours = evenly_lit(ground, [20.0, 0.3, 20.0]).look(overhead([20.0, 20.0], 16.0, [20.0, 9.0, 20.0])).colours;
    let unlike =
        colours.chunks(SIDE).flat_map(|row| row.windows(33)).filter(|run| run[0][0].abs_diff(run[32][0]) > 50).count();
    assert!(unlike > SIDE * (SIDE - 32) / 5, "{unlike}");

    let mut ground = chequered(8.0, 1.2);
    ground.press(&Shape::cuboid([3.0, 1.0, 3.0]), [4.0, 1.1, 6.0]).unwrap();
    let look = Mat4::look_to_rh(vec3(4.0, 0.65, 5.0), Vec3::NEG_Z, Vec3::Y);
    let view = GroundView::new(
        (Mat4::orthographic_rh(-0.5, 0.5, -0.5, 0.5, 10.0, 0.0) * look).to_cols_array_2d(),
        [4.0, 0.65, 3.5],
    );
    let colours = evenly_lit(ground, [4.0, 0.3, 3.0]).look(view).colours;
    // A metre of wall has eight squares down it, as it has across.
    let changes = |column: usize| {
        let reds = Vec::from_iter((0..SIDE).map(|row| colours[row * SIDE + column][0]));
        let middle = reds.iter().min().unwrap().midpoint(*reds.iter().max().unwrap());
        reds.windows(2).filter(|pair| (pair[0] > middle) != (pair[1] > middle)).count()
    };
    let mut counts = Vec::from_iter((0..SIDE).map(changes));
    counts.sort_unstable();
    assert!((7..=16).contains(&counts[SIDE / 2]), "{counts:?}");
}
