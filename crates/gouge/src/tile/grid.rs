//! A sparse directory of shared tiles, in three levels: a root of branches, which hold leaves, which hold tiles.
//!
//! Every node is shared copy-on-write, so a clone copies only the root, and a write copies at most the
//! three nodes on its path. Every write also takes a stamp from the grid's clock and leaves it on that path,
//! so a reader finds what changed by following stamps newer than its own.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use triomphe::Arc;

use super::coord::cut;
#[cfg(feature = "save")]
use super::link::unshared;
use super::link::{Link, follow};
use super::{Coord, SIDE, locate, touching};
use crate::rect::Rect;

/// Tiles along a leaf's side, and the most leaves along a branch's.
const LEAF: u32 = 8;
const BRANCH: u32 = 32;

type Leaf<T> = [Link<T>; (LEAF * LEAF) as usize];
type Branch<T> = [Link<Leaf<T>>];
/// Emptied lists of tiles, which packets borrow and give back.
type SpareLists<T> = std::sync::Arc<Mutex<Vec<Vec<(Coord, Option<Arc<T>>)>>>>;

#[inline(never)]
fn copy_leaf<T>(leaf: Option<&Leaf<T>>) -> Arc<Leaf<T>> {
    Arc::new(leaf.map_or_else(|| std::array::from_fn(|_| Link::default()), Clone::clone))
}

#[inline(never)]
fn copy_branch<T>(branch: Option<&Branch<T>>, [across, down]: [u32; 2]) -> Arc<Branch<T>> {
    (0..(across * down) as usize).map(|index| branch.map_or_else(Link::default, |links| links[index].clone())).collect()
}

/// The place of child number `index`, in a node at `parent` that has this many children across and down.
fn child_place(parent: Coord, [across, down]: [u32; 2], index: usize) -> Coord {
    [parent[0] * across + index as u32 % across, parent[1] * down + index as u32 / across]
}

/// A sparse grid of tiles. A clone shares everything, and has a history of its own.
pub(crate) struct Grid<T> {
    /// Empty until the first write, so that a grid that is never used costs nothing.
    root: Vec<Link<Branch<T>>>,
    /// Branches across and down the root.
    branches: [u32; 2],
    /// Leaves across and down a branch. A small level has fewer than [`BRANCH`], and so pays for no more.
    leaves: [u32; 2],
    clock: u64,
    identity: u64,
    /// The identity and the clock of the grid that it was cloned from.
    source: (u64, u64),
    spare_lists: OnceLock<SpareLists<T>>,
}

fn new_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl<T> Clone for Grid<T> {
    fn clone(&self) -> Self {
        Grid { root: self.root.clone(), clock: self.clock, source: (self.identity, self.clock), ..self.empty_like() }
    }
}

impl<T> Grid<T> {
    /// An empty grid over this many pixels. Coordinates given to it must lie within them.
    pub fn new(size: [u32; 2]) -> Self {
        let branches = size.map(|side| side.div_ceil(SIDE as u32 * LEAF * BRANCH));
        let leaves = size.map(|side| side.div_ceil(SIDE as u32 * LEAF).min(BRANCH));
        Grid::shaped(branches, leaves)
    }

    /// An empty grid of the same size, for tiles of any type.
    pub fn empty_like<U>(&self) -> Grid<U> {
        Grid::shaped(self.branches, self.leaves)
    }

    fn shaped(branches: [u32; 2], leaves: [u32; 2]) -> Self {
        let identity = new_identity();
        Grid { root: Vec::new(), branches, leaves, clock: 0, identity, source: (0, 0), spare_lists: OnceLock::new() }
    }

    #[cold]
    fn make_root(&mut self) {
        self.root.resize((self.branches[0] * self.branches[1]) as usize, Link::default());
    }

    /// The root's links, unless nothing was ever written.
    fn written_root(&self) -> Option<&[Link<Branch<T>>]> {
        (!self.root.is_empty()).then_some(&self.root)
    }

    pub(super) fn spare_lists(&self) -> &SpareLists<T> {
        self.spare_lists.get_or_init(Default::default)
    }

    /// Counts the writes.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// Tells this grid's history from that of every other in the process.
    pub fn identity(&self) -> u64 {
        self.identity
    }

    /// The reading of `other`'s clock at which it was as this is, if this is an unwritten clone of it.
    pub fn cloned_at(&self, other: &Grid<T>) -> Option<u64> {
        (self.source == (other.identity, self.clock)).then_some(self.clock)
    }

    /// A tile's index in the root, in its branch and in its leaf.
    #[inline]
    fn path(&self, [x, y]: Coord) -> [usize; 3] {
        let (leaf_x, leaf_y) = (x / LEAF, y / LEAF);
        [
            (leaf_y / BRANCH * self.branches[0] + leaf_x / BRANCH) as usize,
            (leaf_y % BRANCH * self.leaves[0] + leaf_x % BRANCH) as usize,
            (y % LEAF * LEAF + x % LEAF) as usize,
        ]
    }

    #[inline]
    pub fn get(&self, coord: Coord) -> Option<&Arc<T>> {
        let [branch, leaf, tile] = self.path(coord);
        self.root.get(branch)?.child.as_ref()?[leaf].child.as_ref()?[tile].child.as_ref()
    }

    /// Whether a rectangle inside the level touches any tile. Branches and leaves that are missing are passed over whole.
    pub fn has_any_in(&self, rect: Rect) -> bool {
        let leaf_side = LEAF * SIDE as u32;
        let path = |part: Rect| self.path(locate(part.min).0);
        cut(rect, BRANCH * leaf_side).any(|part| {
            let Some(branch) = self.root.get(path(part)[0]).and_then(|link| link.child.as_ref()) else { return false };
            let written = cut(part, leaf_side).filter(|&part| branch[path(part)[1]].child.is_some());
            written.flat_map(touching).any(|coord| self.get(coord).is_some())
        })
    }

    /// The clock at a tile's last write, if there is a tile. While it and the identity stay, so does the content.
    #[inline]
    pub fn stamp(&self, coord: Coord) -> Option<u64> {
        self.link(coord).filter(|link| link.child.is_some()).map(|link| link.mark.stamp)
    }

    /// A tile's slot, for writing. The call counts as a change.
    #[inline]
    pub fn slot(&mut self, coord: Coord) -> &mut Option<Arc<T>> {
        let [branch, leaf, tile] = self.path(coord);
        if self.root.is_empty() {
            self.make_root();
        }
        self.clock += 1;
        let (stamp, leaves) = (self.clock, self.leaves);
        self.root[branch].open(stamp, |old| copy_branch(old, leaves))[leaf].open(stamp, copy_leaf)[tile].touch(stamp)
    }

    /// Has readers see a slot as changed, though it holds what it did. Its cached digests stay good.
    pub fn announce(&mut self, coord: Coord) {
        let [branch, leaf, tile] = self.path(coord);
        if self.root.is_empty() {
            self.make_root();
        }
        self.clock += 1;
        let (stamp, leaves) = (self.clock, self.leaves);
        let branch = self.root[branch].stamped(stamp, |old| copy_branch(old, leaves));
        branch[leaf].stamped(stamp, copy_leaf)[tile].mark.stamp = stamp;
    }

    /// Takes a tile out, for work that may not change it. Until it is given to [`take_back`](Self::take_back), or its
    /// [`slot`](Self::slot) is written, the grid must not be read.
    pub fn lend(&mut self, coord: Coord) -> Option<Arc<T>> {
        self.get(coord)?;
        self.unmarked_slot(coord).take()
    }

    /// Puts back a tile that was lent, and is as it was.
    pub fn take_back(&mut self, coord: Coord, tile: Arc<T>) {
        *self.unmarked_slot(coord) = Some(tile);
    }

    fn unmarked_slot(&mut self, coord: Coord) -> &mut Option<Arc<T>> {
        let ([branch, leaf, tile], leaves) = (self.path(coord), self.leaves);
        &mut self.root[branch].unshared(|old| copy_branch(old, leaves))[leaf].unshared(copy_leaf)[tile].child
    }

    /// Has `change` write a tile where it lies, in one walk, and counts a change if it returns true.
    /// If the tile or its path is shared it does nothing, and gives `None`. No tile is no change.
    #[inline(always)]
    pub fn amend(&mut self, coord: Coord, change: impl FnOnce(&mut T) -> bool) -> Option<()> {
        let [branch, leaf, tile] = self.path(coord);
        let Some(Link { child: Some(links), mark: branch }) = self.root.get_mut(branch) else { return Some(()) };
        let Link { child: Some(links), mark: leaf } = &mut Arc::get_mut(links)?[leaf] else { return Some(()) };
        let Link { child: Some(tile), mark } = &mut Arc::get_mut(links)?[tile] else { return Some(()) };
        // Whether it changed is known late and at random, so the optimiser is kept from branching on it.
        let written = std::hint::black_box(u64::from(change(Arc::get_mut(tile)?)).wrapping_neg());
        self.clock += written & 1;
        for mark in [branch, leaf, mark] {
            mark.touch_if(written, self.clock);
        }
        Some(())
    }

    /// Visits each slot written since the clock read `since`, emptied ones included.
    pub fn changed_since(&self, since: u64, mut visit: impl FnMut(Coord, Option<&Arc<T>>)) {
        fn newer<C: ?Sized>(links: &[Link<C>], since: u64) -> impl Iterator<Item = (usize, &Link<C>)> {
            links.iter().enumerate().filter(move |(_, link)| link.mark.stamp > since)
        }
        for (index, link) in newer(&self.root, since) {
            let (place, Some(branch)) = (child_place([0, 0], self.branches, index), &link.child) else { continue };
            for (index, link) in newer(&branch[..], since) {
                let (place, Some(leaf)) = (child_place(place, self.leaves, index), &link.child) else { continue };
                for (index, link) in newer(&leaf[..], since) {
                    visit(child_place(place, [LEAF; 2], index), link.child.as_ref());
                }
            }
        }
    }

    /// Visits each tile that exists.
    pub fn for_each(&self, mut visit: impl FnMut(Coord, &Arc<T>)) {
        self.changed_since(0, |coord, tile| tile.into_iter().for_each(|tile| visit(coord, tile)));
    }

    /// Walks on from `position` to the next tile, for work that is spread over many calls.
    ///
    /// A position numbers the slots in the directory's order, from 0. Each link that is looked at uses up
    /// one of `budget`. It gives `None` when that runs out, or at the end, where the position goes back to 0.
    pub fn next_tile(&self, position: &mut usize, budget: &mut usize) -> Option<Coord> {
        let slots_in_leaf = (LEAF * LEAF) as usize;
        let slots_in_branch = slots_in_leaf * (self.leaves[0] * self.leaves[1]) as usize;
        while *budget > 0 {
            *budget -= 1;
            let branch_index = *position / slots_in_branch;
            let leaf_index = *position % slots_in_branch / slots_in_leaf;
            let tile_index = *position % slots_in_leaf;
            *position += 1;

            let Some(branch_link) = self.root.get(branch_index) else {
                *position = 0;
                return None;
            };
            // A node that is absent is passed in one step, however many slots it stands for.
            let Some(branch) = &branch_link.child else {
                *position = position.next_multiple_of(slots_in_branch);
                continue;
            };
            let Some(leaf) = &branch[leaf_index].child else {
                *position = position.next_multiple_of(slots_in_leaf);
                continue;
            };
            if leaf[tile_index].child.is_some() {
                let branch_place = child_place([0, 0], self.branches, branch_index);
                let leaf_place = child_place(branch_place, self.leaves, leaf_index);
                return Some(child_place(leaf_place, [LEAF; 2], tile_index));
            }
        }
        None
    }

    /// The wrapping sum of `hash` over the tiles. Only tiles written since the last call are hashed.
    pub fn digest(&self, hash: impl Fn(Coord, &T) -> u64) -> u64 {
        fn sum<C: ?Sized>(links: &[Link<C>], place: Coord, shape: [u32; 2], hash: impl Fn(Coord, &C) -> u64) -> u64 {
            let each = |(index, link): (usize, &Link<C>)| link.digest(|c| hash(child_place(place, shape, index), c));
            links.iter().enumerate().map(each).fold(0, u64::wrapping_add)
        }
        sum(&self.root, [0, 0], self.branches, |place, branch| {
            sum(branch, place, self.leaves, |place, leaf| sum(leaf, place, [LEAF; 2], &hash))
        })
    }

    /// Visits each tile with its `hash`, which must be the function given to [`digest`](Self::digest).
    pub fn digests(&self, hash: impl Fn(Coord, &T) -> u64, mut visit: impl FnMut(Coord, u64)) {
        self.for_each(|coord, _| {
            let digest = self.link(coord).map_or(0, |link| link.digest(|tile| hash(coord, tile)));
            visit(coord, digest);
        });
    }

    fn link(&self, coord: Coord) -> Option<&Link<T>> {
        let [branch, leaf, tile] = self.path(coord);
        Some(&self.root.get(branch)?.child.as_ref()?[leaf].child.as_ref()?[tile])
    }

    /// Visits each place where two grids of one size do not share a tile, with ours and theirs.
    /// The two may still be equal. It skips whatever parts of the directory they share.
    #[cfg(feature = "save")]
    pub fn differences(&self, other: &Grid<T>, mut visit: impl FnMut(Coord, Option<&Arc<T>>, Option<&Arc<T>>)) {
        for (index, branches) in unshared([self.written_root(), other.written_root()]) {
            let place = child_place([0, 0], self.branches, index);
            for (index, leaves) in unshared(branches.map(|branch| branch.map(|links| &links[..]))) {
                let place = child_place(place, self.leaves, index);
                for (index, [ours, theirs]) in unshared(leaves.map(|leaf| leaf.map(|links| &links[..]))) {
                    visit(child_place(place, [LEAF; 2], index), ours, theirs);
                }
            }
        }
    }

    /// Takes the tiles of a grid of the same size, and its cached digests. It counts as a change to
    /// just the tiles that the two did not share, and `changed` is told of each.
    pub fn restore(&mut self, snapshot: &Grid<T>, mut changed: impl FnMut(Coord)) {
        if self.root.is_empty() && !snapshot.root.is_empty() {
            self.make_root();
        }
        self.clock += 1;
        let (stamp, branches, leaves) = (self.clock, self.branches, self.leaves);
        // Their branches and leaves cannot be taken whole: the stamps in those are of another history.
        follow(&mut self.root, snapshot.written_root(), |index, our_branch, their_branch| {
            let branch_place = child_place([0, 0], branches, index);
            let our_leaves = our_branch.open(stamp, |old| copy_branch(old, leaves));
            follow(our_leaves, their_branch.map(|links| &links[..]), |index, our_leaf, their_leaf| {
                let leaf_place = child_place(branch_place, leaves, index);
                let our_tiles = our_leaf.open(stamp, copy_leaf);
                follow(our_tiles, their_leaf.map(|links| &links[..]), |index, our_tile, their_tile| {
                    *our_tile.touch(stamp) = their_tile.cloned();
                    changed(child_place(leaf_place, [LEAF; 2], index));
                });
            });
        });
    }

    /// The bytes of the directory, and of each tile as `bytes` counts it.
    pub fn memory(&self, mut bytes: impl FnMut(&Arc<T>) -> usize) -> usize {
        let mut total = size_of_val(&self.root[..]);
        for branch in self.root.iter().filter_map(|link| link.child.as_ref()) {
            let leaves = branch.iter().filter(|link| link.child.is_some()).count();
            total += size_of_val(&branch[..]) + leaves * size_of::<Leaf<T>>();
        }
        self.for_each(|_, tile| total += bytes(tile));
        total
    }
}
