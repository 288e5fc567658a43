//! A world with no end, paged through a terrain of fixed size.
//!
//! The world is a row of pages, and the terrain is a window on a few of them. When the player leaves the middle page,
//! the window moves: pages that stay are copied along, the one that goes is put away if it was dug, and the one that
//! comes is fetched or made. Renderers and outlines follow through their cursors, as after any edit.

use std::collections::HashMap;

use gouge::{Brush, Error, Material, PixelTerrain, Pixels, Rect};

/// A page's size. Its width is a multiple of 64, so that copies share memory.
const PAGE: [u32; 2] = [256, 512];
const WIDTH: i32 = PAGE[0] as i32;
/// Pages in the window.
const PAGES: i64 = 5;
const ORE: Material = Material::new(16);

/// Makes a page from its number alone, so one that was never dug need not be kept.
fn generate(number: i64) -> Result<PixelTerrain, Error> {
    let (mut solidity, mut materials, mut rgba) = (Vec::new(), Vec::new(), Vec::new());
    for y in 0..PAGE[1] {
        for x in 0..WIDTH {
            let x = (number * i64::from(WIDTH) + i64::from(x)) as f64;
            let depth = f64::from(y) - 250.0 - 60.0 * (x / 170.0).sin() - 15.0 * (x / 37.0).sin();
            let (solid, material, colour) = match depth {
                _ if y >= PAGE[1] - 16 => (Pixels::INDESTRUCTIBLE, Material::PLAIN, [70, 70, 80, 255]),
                ..0.0 => (Pixels::EMPTY, Material::PLAIN, [0; 4]),
                90.0..100.0 => (Pixels::DESTRUCTIBLE, ORE, [210, 170, 40, 255]),
                _ => (Pixels::DESTRUCTIBLE, Material::PLAIN, [120, 80, 40, 255]),
            };
            solidity.push(solid);
            materials.push(material.id());
            rgba.extend(colour);
        }
    }
    let mut page = PixelTerrain::blank(PAGE)?;
    page.write_pixels(page.bounds(), Pixels::new().solidity(&solidity).materials(&materials).rgba(&rgba))?;
    Ok(page)
}

struct World {
    window: PixelTerrain,
    /// The number of the window's leftmost page.
    first: i64,
    /// The hash of each page in the window as it came in, to tell whether it has been dug.
    hashes: HashMap<i64, u64>,
    /// Pages that were dug. A game might keep each as a `to_save()`, on disk.
    kept: HashMap<i64, PixelTerrain>,
}

impl World {
    fn new() -> Result<World, Error> {
        let window = PixelTerrain::blank([PAGE[0] * PAGES as u32, PAGE[1]])?;
        let mut world = World { window, first: 0, hashes: HashMap::new(), kept: HashMap::new() };
        (0..PAGES).try_for_each(|number| world.page_in(number))?;
        Ok(world)
    }

    /// Where an x of the world lies in the window.
    fn local(&self, x: i64) -> i32 {
        (x - self.first * i64::from(WIDTH)) as i32
    }

    fn corner_of(&self, number: i64) -> [i32; 2] {
        [self.local(number * i64::from(WIDTH)), 0]
    }

    fn page_in(&mut self, number: i64) -> Result<(), Error> {
        let page = self.kept.get(&number).cloned().map_or_else(|| generate(number), Ok)?;
        self.window.copy_from(&page, page.bounds(), self.corner_of(number));
        self.hashes.insert(number, page.hash());
        Ok(())
    }

    fn page_out(&mut self, number: i64) -> Result<(), Error> {
        let mut page = PixelTerrain::blank(PAGE)?;
        page.copy_from(&self.window, Rect::new(self.corner_of(number), PAGE), [0, 0]);
        if self.hashes.remove(&number) != Some(page.hash()) {
            self.kept.insert(number, page);
        }
        Ok(())
    }

    /// Moves the window a page at a time, until the world's `x` is in its middle page.
    fn follow(&mut self, x: i64) -> Result<(), Error> {
        let wanted = x.div_euclid(WIDTH.into()) - PAGES / 2;
        while self.first != wanted {
            let (step, last) = ((wanted - self.first).signum(), self.first + PAGES - 1);
            let (leaving, coming) = if step > 0 { (self.first, last + 1) } else { (last, self.first - 1) };
            self.page_out(leaving)?;
            let before = self.window.snapshot();
            self.window.copy_from(&before, before.bounds(), [-step as i32 * WIDTH, 0]);
            self.first += step;
            self.page_in(coming)?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let (mut world, crater) = (World::new()?, Brush::circle(40));
    let places = || (-5_000..20_000).step_by(100);
    let has_crater = |x: i64| x % 2_500 == 0;

    // Walk east, and dig now and then.
    for x in places() {
        world.follow(x)?;
        if has_crater(x) {
            world.window.carve(&crater, [world.local(x), 400]);
        }
    }
    // Walk back. Every crater is where it was left, and there are no others.
    for x in places().collect::<Vec<_>>().into_iter().rev() {
        world.follow(x)?;
        assert_eq!(world.window.is_solid([world.local(x), 400]), !has_crater(x));
    }
    println!("walked 50,000 pixels in a window of {} KiB", world.window.memory() / 1024);
    println!("{} pages were dug, and are kept", world.kept.len());
    Ok(())
}
