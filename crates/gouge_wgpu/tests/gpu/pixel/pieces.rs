//! Many terrains, drawn by one set of pipelines.

use gouge::{Brush, Camera, Cursor, PixelTerrain};
use gouge_harness::Canvas;
use gouge_wgpu::{Error, PixelRenderer};

use super::levels::{Dice, noise};
use super::screen::{Picture, Screen, UNORM, points};

struct Piece {
    terrain: PixelTerrain,
    renderer: PixelRenderer,
    cursor: Cursor,
    corner: [f32; 2],
    radians: f32,
}

impl Piece {
    fn new(parent: &PixelRenderer, terrain: PixelTerrain) -> Piece {
        Piece { terrain, renderer: parent.sibling(), cursor: Cursor::new(), corner: [0.0; 2], radians: 0.0 }
    }
}

/// Draws them all in one submission and one pass.
fn draw(pieces: &mut [Piece], camera: Camera) -> Picture {
    let gpu = crate::gpu();
    let canvas = Canvas::new(&gpu.device, camera.size(), UNORM);
    gpu.submit(|encoder| {
        for Piece { terrain, renderer, cursor, corner, radians } in &mut *pieces {
            let seen = camera.for_piece(*corner, *radians);
            renderer.prepare(&gpu.device, &gpu.queue, encoder, terrain.changes(cursor), &seen).unwrap();
        }
        let mut pass = canvas.pass(encoder, Default::default());
        pieces.iter().for_each(|piece| piece.renderer.render(&mut pass));
    });
    Picture::read(gpu, &canvas)
}

/// Moves each piece to a whole pixel near the middle of a cell of its own, and gives the level that they stamp.
fn scatter(pieces: &mut [Piece], dice: &mut Dice, turn: impl Fn(&mut Dice) -> f32) -> PixelTerrain {
    let mut level = PixelTerrain::blank([800, 400]).unwrap();
    for (piece, cell) in pieces.iter_mut().zip(points([20, 10])) {
        piece.corner = cell.map(|v| (40 * v + 19 + dice.below(3) as i32) as f32);
        piece.radians = turn(dice);
        level.stamp(&piece.terrain, piece.corner, piece.radians).unwrap();
    }
    level
}

#[test]
fn two_hundred_pieces_are_drawn_as_they_would_be_stamped() {
    let (parent, mut dice, camera) = (Screen::new().renderer, Dice(15), Camera::new([800, 400]));
    let piece = |seed| Piece::new(&parent, PixelTerrain::from_image(&noise([13, 11], seed)));
    let mut pieces: Vec<_> = (0..200).map(piece).collect();
    drop(parent);
    for frame in 0..3 {
        // Quarter turns keep pixels whole, so the picture is exact.
        let level = scatter(&mut pieces, &mut dice, |dice| dice.below(4) as f32 * std::f32::consts::FRAC_PI_2);
        draw(&mut pieces, camera).assert_near(1, |at| level.colour(at));
        assert!(frame == 0 || pieces.iter().skip(1).step_by(2).all(|piece| piece.renderer.uploaded() == 0));
        pieces.iter_mut().step_by(2).for_each(|piece| _ = piece.terrain.carve(&Brush::circle(2), [4 * frame, 5]));
    }
    assert!(pieces.iter().all(|piece| piece.renderer.memory() < 120 << 10), "{}", pieces[0].renderer.memory());
}

#[test]
fn pieces_at_any_angle_lie_where_they_would_be_stamped_under_a_turned_camera() {
    let (parent, mut dice) = (Screen::new().renderer, Dice(16));
    let slab = |colour: [u8; 4]| PixelTerrain::builder().size([14, 10]).solid(colour).build().unwrap();
    let mut pieces: Vec<_> = (0..60).map(|_| Piece::new(&parent, slab(dice.colour(255)))).collect();
    let level = scatter(&mut pieces, &mut dice, |dice| dice.below(6283) as f32 / 1000.0);
    let camera = Camera::new([400, 300]).with_centre([300.0, 60.0]).with_zoom(1.5).with_rotation(0.4);
    let (picture, mut inside) = (draw(&mut pieces, camera), 0);
    for at in points(camera.size()) {
        // Outlines are filtered, so only pixels that are clear of one are compared.
        let [x, y] = camera.at(at).pixel();
        let due = level.colour([x, y]);
        if points([5, 5]).all(|[i, j]| level.colour([x + i - 2, y + j - 2]) == due) {
            assert_eq!(picture.at(at), due, "at {at:?}");
            inside += usize::from(due[3] > 0);
        }
    }
    assert!(inside > 1000, "{inside} pixels of pieces were compared");
}

#[test]
fn the_sibling_of_a_refused_renderer_says_why() {
    let mut screen = Screen::on(crate::gpu(), wgpu::TextureFormat::Rgba8Uint);
    screen.renderer = screen.renderer.sibling();
    let refused = screen.follow(&PixelTerrain::blank([8, 8]).unwrap(), &[Camera::new([8, 8])]);
    assert!(matches!(refused, Err(Error::Refused { .. })), "{refused:?}");
}
