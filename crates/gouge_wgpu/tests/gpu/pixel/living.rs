//! The look of living land.

use gouge::{Brush, Camera, Edges, Edit, Material, PixelTerrain, samples};

use super::screen::Screen;

const SIZE: [u32; 2] = [200, 150];

fn tank() -> PixelTerrain {
    let mut terrain = PixelTerrain::blank(SIZE).unwrap();
    terrain.set_edges(Edges::SOLID);
    terrain.add_presets();
    terrain
}

#[test]
fn water_is_see_through_and_lighter_at_its_surface_even_on_a_tiles_edge() {
    for top in [100, 127, 128] {
        let (mut terrain, mut screen) = (tank(), Screen::new());
        terrain.pour(&Brush::rectangle([200, 100]), [100, top + 50], Material::WATER);
        let picture = screen.draw(&terrain, Camera::new(SIZE));
        let [air, surface, under, deep, deeper] = [-1, 0, 1, 2, 9].map(|depth| picture.at([70, top + depth]));
        assert_eq!((air, deep[3], deep), ([0; 4], 170, deeper));
        assert!(surface[0] > under[0] && under[0] > deep[0], "{surface:?}, {under:?}, {deep:?}");
        screen.assert_bits(&terrain);
    }
}

#[test]
fn lava_lights_the_tiles_round_it_until_it_is_gone() {
    let (mut terrain, mut screen, blob) = (tank(), Screen::new(), Brush::circle(10));
    terrain.pour(&blob, [52, 52], Material::LAVA);
    let picture = screen.draw(&terrain, Camera::new(SIZE));
    let [near, farther, far] = [66, 76, 110].map(|x| picture.at([x, 52]));
    assert!(near[0] > farther[0] && farther[0] > 0 && near[0] > 2 * near[2] && far == [0; 4], "{near:?}, {farther:?}");
    terrain.apply(&Edit::erase(&blob, [52, 52]));
    screen.draw(&terrain, Camera::new(SIZE)).assert_near(0, |_| [0; 4]);
}

#[test]
fn thrown_pixels_are_drawn_where_they_are_and_leave_nothing_behind() {
    let (mut terrain, mut screen) = (tank(), Screen::new());
    terrain.fill(&Brush::rectangle([200, 20]), [100, 140], [120, 80, 40]);
    terrain.apply(&Edit::carve(Brush::circle(8), [100, 132]).throw(Material::SAND, 8));
    for _ in 0..5 {
        (0..6).for_each(|_| drop(terrain.step()));
        let flying = Vec::from_iter(terrain.flying().map(|(at, ..)| at));
        assert!(!flying.is_empty());
        let due = |at| if flying.contains(&at) { [120, 80, 40, 255] } else { terrain.colour(at) };
        screen.draw(&terrain, Camera::new(SIZE)).assert_near(0, due);
    }
}

#[test]
fn a_renderer_that_has_followed_shows_what_a_new_one_does() {
    let (mut terrain, mut screen, camera) = (samples::workshop(), Screen::new(), Camera::new([960, 540]));
    let start = terrain.snapshot();
    for frame in 0..30 {
        (0..7).for_each(|_| drop(terrain.step()));
        if frame == 10 {
            terrain.restore(&start);
        }
        screen.follow(&terrain, &[camera]).unwrap();
    }
    let fresh = Screen::new().draw(&terrain, camera);
    screen.draw(&terrain, camera).assert_near(0, |at| fresh.at(at));
    assert_eq!(screen.renderer.uploaded(), 0, "a frame with no step");
}
