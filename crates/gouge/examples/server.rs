//! A game server's terrain: no GPU and no colour, deformed by players on their own threads.

use gouge::{Brush, Edit, EditQueue, PixelTerrain};

fn main() -> Result<(), gouge::Error> {
    let mut terrain = PixelTerrain::builder().size([4096, 2048]).solid([0, 0, 0]).collision_only().build()?;
    let queue = EditQueue::new();

    for tick in 0..4 {
        std::thread::scope(|scope| {
            for player in 1..=3 {
                let queue = &queue;
                let blast = Edit::carve(Brush::explosion(64), [1000 * player as i32, 40 * tick]).specks(8);
                scope.spawn(move || queue.push_tagged(blast, player));
            }
        });
        for outcome in terrain.update(&queue) {
            println!("tick {tick}: player {} dug {} pixels", outcome.tag, outcome.result?.removed());
        }
    }

    println!("solid at (1000, 60): {}", terrain.is_solid([1000, 60]));
    println!("{} KiB, hash {:016x}", terrain.memory() / 1024, terrain.hash());
    Ok(())
}
