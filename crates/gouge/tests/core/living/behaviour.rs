//! What any onlooker expects of the presets.

use gouge::{Reaction, Stepping};

use super::*;

fn mean(pixels: &[[i32; 2]], axis: usize) -> f64 {
    pixels.iter().map(|at| f64::from(at[axis])).sum::<f64>() / pixels.len() as f64
}

/// How many pixels lie in each of some columns, least and most.
fn depths(pixels: &[[i32; 2]], columns: std::ops::Range<i32>) -> [usize; 2] {
    let depths = Vec::from_iter(columns.map(|x| pixels.iter().filter(|at| at[0] == x).count()));
    [*depths.iter().min().unwrap(), *depths.iter().max().unwrap()]
}

#[test]
fn sand_piles_without_leaning_on_or_off_a_tiles_edge_and_keeps_its_colours() {
    for x in [118, 128, 150] {
        let mut terrain = tank([320, 200]);
        pour(&mut terrain, "sand", [x, 20], [20, 120]);
        let colours = |terrain: &PixelTerrain| {
            let mut colours = Vec::from_iter(pixels_of(terrain, "sand").into_iter().map(|at| terrain.colour(at)));
            colours.sort_unstable();
            colours
        };
        let before = colours(&terrain);
        settle(&mut terrain);
        let sand = pixels_of(&terrain, "sand");
        assert!((mean(&sand, 0) - f64::from(x) - 9.5).abs() < 1.5, "it leans to {}", mean(&sand, 0));
        // A triangle with sides at 45° is as high as the root of its area.
        assert!((46..=50).contains(&(200 - sand[0][1])), "its top is at {:?}", sand[0]);
        assert!(colours(&terrain) == before);
    }
}

#[test]
fn a_fall_gathers_speed_as_under_gravity() {
    let mut terrain = tank([10, 400]);
    pour(&mut terrain, "sand", [5, 0], [1, 1]);
    (0..24).for_each(|_| drop(terrain.step()));
    // From a pixel a step, and a quarter more in each: 24 + 24² / 8 = 96.
    assert!((88..=96).contains(&pixels_of(&terrain, "sand")[0][1]));
}

#[test]
fn water_levels_out_in_joined_vessels_and_then_sleeps() {
    let mut terrain = tank([400, 200]);
    wall(&mut terrain, [50, 0], [290, 195]);
    pour(&mut terrain, "water", [0, 10], [50, 170]);
    settle(&mut terrain);
    let water = pixels_of(&terrain, "water");
    let ([least, most], [other_least, other_most]) = (depths(&water, 0..50), depths(&water, 340..400));
    assert!(water.len() == 8500 && most.max(other_most) - least.min(other_least) <= 1);

    let mut cursor = gouge::Cursor::new();
    terrain.changes(&mut cursor);
    assert!((0..9).all(|_| terrain.step().moved() == 0) && terrain.changes(&mut cursor).is_empty());
}

#[test]
fn nothing_passes_a_diagonal_wall() {
    for name in ["sand", "water"] {
        let mut terrain = tank([260, 200]);
        (0..100).for_each(|i| [128 - i, 128 + i].into_iter().for_each(|x| wall(&mut terrain, [x, 150 - i], [1, 1])));
        pour(&mut terrain, name, [108, 40], [40, 50]);
        settle(&mut terrain);
        assert_eq!(pixels_of(&terrain, name).iter().filter(|[x, y]| y + (x - 128).abs() < 150).count(), 2000);
    }
}

#[test]
fn matter_layers_by_density_even_from_side_by_side() {
    let (mut terrain, names) = (tank([150, 120]), ["oil", "water", "gravel"]);
    names.iter().zip([0, 50, 100]).for_each(|(name, x)| pour(&mut terrain, name, [x, 60], [50, 60 - x as u32 / 2]));
    settle(&mut terrain);
    let [oil, water, gravel] = names.map(|name| pixels_of(&terrain, name));
    assert_eq!([oil.len(), water.len(), gravel.len()], [3000, 1750, 500]);
    assert!(oil.last().unwrap()[1] <= water[0][1] && mean(&water, 1) < mean(&gravel, 1));
}

#[test]
fn an_open_edge_drains_and_the_step_says_what_left() {
    let mut terrain = tank([100, 100]);
    terrain.set_edges(Edges::SOLID.bottom(false));
    pour(&mut terrain, "sand", [10, 10], [30, 20]);
    let left = Vec::from_iter((0..60).flat_map(|_| terrain.step().left().to_vec()));
    assert!(left.len() == 600 && left.iter().all(|&([_, y], material)| y >= 100 && material == preset("sand")));
    assert_eq!((terrain.counts().destructible, terrain.awake()), (0, 0));
}

#[test]
fn fire_burns_what_it_can_reach_and_goes_out() {
    let mut terrain = tank([200, 80]);
    wall(&mut terrain, [120, 0], [2, 80]);
    pour(&mut terrain, "wood", [20, 60], [160, 10]);
    pour(&mut terrain, "fire", [20, 70], [20, 6]);
    settle(&mut terrain);
    let (behind, lit): (Vec<_>, Vec<_>) = pixels_of(&terrain, "wood").into_iter().partition(|at| at[0] > 120);
    assert!(behind.len() == 580 && lit.len() < 100, "{} and {}", behind.len(), lit.len());
    assert!(["fire", "ember", "smoke"].iter().all(|name| pixels_of(&terrain, name).is_empty()));
}

#[test]
fn the_report_accounts_for_every_pixel_that_reacts_or_leaves() {
    let mut terrain = storm();
    let census = |terrain: &PixelTerrain| {
        Vec::from_iter(Substance::PRESETS.iter().map(|(name, ..)| pixels_of(terrain, name).len() as i64))
    };
    let mut due = census(&terrain);
    let mut add = |material: Option<Material>, count: i64| {
        if let Some(index) = Substance::PRESETS.iter().position(|preset| Some(preset.1) == material) {
            due[index] += count;
        }
    };
    for _ in 0..200 {
        let stepped = terrain.step();
        stepped.left().iter().for_each(|&(_, material)| add(Some(material), -1));
        stepped
            .reacted()
            .iter()
            .for_each(|change| [(change.from, -1), (change.to, 1)].into_iter().for_each(|(m, n)| add(m, n)));
    }
    assert_eq!(census(&terrain), due);
    assert!(!pixels_of(&terrain, "steam").is_empty(), "lava met water");
}

#[test]
fn two_presets_alone_make_their_by_products_unless_that_is_turned_off() {
    for is_off in [false, true] {
        let ([lava, water], mut terrain) = ([16, 17].map(Material::new), PixelTerrain::blank([20, 40]).unwrap());
        terrain.set_edges(Edges::SOLID);
        for (material, substance, y) in [(lava, Substance::LAVA, 30), (water, Substance::WATER, 20)] {
            terrain.set_substance(material, substance).unwrap();
            terrain.apply(&block([0, y], [20, 10], substance.ink()).material(material));
        }
        if is_off {
            terrain.add_reaction(Reaction::between(water, lava).chance(0.0)).unwrap();
        }
        let made = Vec::from_iter((0..20).flat_map(|_| terrain.step().reacted().to_vec()).map(|change| change.to));
        assert_eq!(made.contains(&Some(Material::STEAM)), !is_off);
        assert_eq!(terrain.counts().destructible >= 20, !is_off);
    }
}

#[test]
fn a_body_holds_back_the_flow_until_it_goes_and_a_porous_one_only_powder() {
    let shelf = Brush::rectangle([100, 4]);
    for (name, is_porous, is_held) in
        [("sand", false, true), ("water", false, true), ("sand", true, true), ("water", true, false)]
    {
        let mut terrain = tank([100, 200]);
        pour(&mut terrain, name, [20, 20], [40, 20]);
        let stepping = if is_porous {
            Stepping::new().porous_body(&shelf, [50, 100])
        } else {
            Stepping::new().body(&shelf, [50, 100])
        };
        (0..300).for_each(|_| drop(terrain.step_with(&stepping)));
        assert_eq!((mean(&pixels_of(&terrain, name), 1) < 98.0, terrain.awake()), (is_held, 0));
        settle(&mut terrain);
        assert!(mean(&pixels_of(&terrain, name), 1) > 180.0);
    }
}
