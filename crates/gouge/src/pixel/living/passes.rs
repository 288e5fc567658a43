//! One step's passes over the tiles that are awake, on the threads that were lent.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::rule::{self, Beyond};
use super::site::{Site, Turn, tile_at};
use super::stepped::Stepped;
use super::stepping::Threads;
use super::tile_set::{Place, TileSet};
use crate::order::Order;
use crate::pixel::tile::Tile;
use crate::tile::{Grid, SIDE};

/// With fewer tiles than this, waking other threads takes longer than the work.
const WORTH_THREADS: usize = 48;

pub(super) struct Passes<'a> {
    pub tiles: &'a mut Grid<Tile>,
    pub turn: &'a Turn<'a>,
    pub threads: Option<&'a dyn Threads>,
    pub stepped: Stepped,
    /// The tiles that changed, or would have with other dice.
    pub stirred: TileSet,
}

impl Passes<'_> {
    /// Adds the tiles above those that are awake, as far up as a stack of powder or liquid could come down in one step.
    pub fn wake_stacks(&self, awake: &mut TileSet) {
        let tops: Vec<Place> = awake.iter().filter(|&[x, y]| y > 0 && !awake.contains([x, y - 1])).collect();
        for [x, mut y] in tops {
            let bottom_row_falls = |place| tile_at(self.tiles, place, self.turn.barriers).life().falls[SIDE - 1] != 0;
            while y > 0 && bottom_row_falls([x, y - 1]) {
                y -= 1;
                // The tile above it touches the pixels that it may leave.
                awake.insert([x, y]);
                awake.insert([x, y - 1]);
            }
        }
    }

    pub fn vertical(&mut self, active: &TileSet) {
        let mut places: Vec<Place> = active.heightened().iter().collect();
        places.order();
        let turn = self.turn;
        self.run(&places, active, [0, 1], |column, _, stepped| rule::vertical(column, turn, stepped));
    }

    pub fn horizontal(&mut self, active: &TileSet) {
        let (places, turn): (Vec<Place>, _) = (active.widened().iter().collect(), self.turn);
        // Only the tiles beside one that lives are read.
        let mut living = active.empty_like();
        let lives = |&place: &Place| tile_at(self.tiles, place, turn.barriers).life.is_some();
        active.iter().filter(lives).for_each(|place| living.insert(place));
        let read = living.widened();
        let beyond = |&place: &Place| read.contains(place).then(|| Beyond::of(self.tiles, place, turn.barriers));
        let beyond: Vec<Beyond> = places.iter().map(beyond).map(Option::unwrap_or_default).collect();
        self.run(&places, active, [1, 0], |band, first, stepped| {
            rule::horizontal(band, &beyond[first..], turn, stepped)
        });
    }

    /// Gives `pass` each line of places that follow one another by `step`, with the index of its first.
    fn run(
        &mut self,
        places: &[Place],
        active: &TileSet,
        step: [i32; 2],
        pass: impl Fn(&mut [Site], usize, &mut Stepped) + Sync,
    ) {
        let turn = self.turn;
        let borrow = |&place: &Place| Site::borrow(self.tiles, place, active.contains(place), turn.barriers);
        let mut sites: Vec<Site> = places.iter().map(borrow).collect();

        let (mut jobs, mut sizes) = (Vec::new(), Vec::new());
        let mut first = 0;
        for line in sites.chunk_by_mut(|a, b| [a.place[0] + step[0], a.place[1] + step[1]] == b.place) {
            let (length, living) = (line.len(), line.iter().filter(|site| site.has_life()).count());
            if living > 0 {
                sizes.push(living);
                // No two threads take one job. The lock only shows the compiler that.
                jobs.push(Mutex::new((line, first, Stepped::default())));
            }
            first += length;
        }
        let work = |index: usize| {
            let (line, first, stepped) = &mut *jobs[index].lock().unwrap_or_else(PoisonError::into_inner);
            pass(line, *first, stepped);
            line.iter_mut().for_each(|site| site.tidy(turn, stepped));
        };
        match self.threads {
            Some(threads) if places.len() >= WORTH_THREADS && jobs.len() > 1 => {
                // The largest go first, so that no thread starts one when the others are about to finish.
                let mut order = Vec::from_iter(0..jobs.len());
                order.order_stably_by(|&job| Reverse(sizes[job]));
                let taken = AtomicUsize::new(0);
                threads.run(jobs.len(), &|_| work(order[taken.fetch_add(1, Relaxed)]));
            }
            _ => (0..jobs.len()).for_each(work),
        }
        for job in jobs {
            self.stepped.append(job.into_inner().unwrap_or_else(PoisonError::into_inner).2);
        }

        for site in sites {
            if site.is_changed || site.is_restless {
                self.stirred.insert(site.place);
            }
            site.give_back(self.tiles, turn.barriers);
        }
    }
}
