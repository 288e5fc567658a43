//! A three-level directory of shared tiles.
//!
//! Every write takes a stamp from the grid's clock and leaves it on the path to the tile, so a
//! reader finds what changed by following stamps newer than its own.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use triomphe::Arc;

use super::{Coord, SIDE};

/// Tiles along a leaf's side, and leaves along a branch's.
const LEAF: u32 = 8;
const BRANCH: u32 = 32;

type Leaf<T> = [Link<T>; (LEAF * LEAF) as usize];
type Branch<T> = [Link<Leaf<T>>; (BRANCH * BRANCH) as usize];

struct Link<T> {
    child: Option<Arc<T>>,
    /// The clock at the last write to anything below.
    stamp: u64,
    /// The hash of everything below, or 0 where it has not been worked out since that write.
    digest: AtomicU64,
}

impl<T> Default for Link<T> {
    fn default() -> Self {
        Link { child: None, stamp: 0, digest: AtomicU64::new(0) }
    }
}

impl<T> Clone for Link<T> {
    fn clone(&self) -> Self {
        Link { child: self.child.clone(), stamp: self.stamp, digest: AtomicU64::new(self.digest.load(Relaxed)) }
    }
}

impl<T> Link<T> {
    #[inline]
    fn touch(&mut self, stamp: u64) -> &mut Option<Arc<T>> {
        self.stamp = stamp;
        *self.digest.get_mut() = 0;
        &mut self.child
    }

    fn digest(&self, compute: impl FnOnce(&T) -> u64) -> u64 {
        let Some(child) = &self.child else { return 0 };
        let mut digest = self.digest.load(Relaxed);
        if digest == 0 {
            digest = compute(child);
            self.digest.store(digest, Relaxed);
        }
        digest
    }
}

impl<T, const N: usize> Link<[Link<T>; N]> {
    /// The links below, made or unshared so that they can be written.
    #[inline]
    fn open(&mut self, stamp: u64) -> &mut [Link<T>; N] {
        let child = self.touch(stamp);
        if !child.as_ref().is_some_and(Arc::is_unique) {
            Self::unshare(child);
        }
        child.as_mut().and_then(Arc::get_mut).expect("the child was just unshared")
    }

    #[cold]
    #[inline(never)]
    fn unshare(child: &mut Option<Arc<[Link<T>; N]>>) {
        let links = child.as_deref().map_or_else(|| std::array::from_fn(|_| Link::default()), Clone::clone);
        *child = Some(Arc::new(links));
    }
}

/// The place of child number `index` in a node `side` children wide that itself lies at `parent`.
fn child_place(parent: Coord, side: u32, index: usize) -> Coord {
    [parent[0] * side + index as u32 % side, parent[1] * side + index as u32 / side]
}

fn is_shared<C>(ours: Option<&Arc<C>>, theirs: Option<&Arc<C>>) -> bool {
    ours.map(Arc::as_ptr) == theirs.map(Arc::as_ptr)
}

/// The children that two nodes do not share. A node that is absent has none.
#[cfg(feature = "save")]
fn unshared<C>(nodes: [Option<&[Link<C>]>; 2]) -> impl Iterator<Item = (usize, [Option<&Arc<C>>; 2])> {
    let count = nodes[0].or(nodes[1]).map_or(0, <[_]>::len);
    let children = move |index: usize| (index, nodes.map(|links| links.and_then(|links| links[index].child.as_ref())));
    (0..count).map(children).filter(|(_, [ours, theirs])| !is_shared(*ours, *theirs))
}

/// Has `copy` make each link that is not shared equal to theirs, and then takes their digest for it.
fn follow<C>(
    ours: &mut [Link<C>],
    theirs: Option<&[Link<C>]>,
    mut copy: impl FnMut(usize, &mut Link<C>, Option<&Arc<C>>),
) {
    for (index, link) in ours.iter_mut().enumerate() {
        let model = theirs.map(|links| &links[index]);
        let child = model.and_then(|model| model.child.as_ref());
        if !is_shared(link.child.as_ref(), child) {
            copy(index, link, child);
            *link.digest.get_mut() = model.map_or(0, |model| model.digest.load(Relaxed));
        }
    }
}

/// A sparse grid of tiles. A clone shares everything, and has a history of its own.
pub(crate) struct Grid<T> {
    root: Vec<Link<Branch<T>>>,
    /// Branches in a row of `root`.
    across: u32,
    clock: u64,
    identity: u64,
    /// The identity and the clock of the grid that it was cloned from.
    source: (u64, u64),
}

fn new_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl<T> Clone for Grid<T> {
    fn clone(&self) -> Self {
        Grid { root: self.root.clone(), identity: new_identity(), source: (self.identity, self.clock), ..*self }
    }
}

impl<T> Grid<T> {
    /// An empty grid over this many pixels. Coordinates given to it must lie within them.
    pub fn new(size: [u32; 2]) -> Self {
        let [across, down] = size.map(|side| side.div_ceil(SIDE as u32 * LEAF * BRANCH));
        let root = vec![Link::default(); (across * down) as usize];
        Grid { root, across, clock: 0, identity: new_identity(), source: (0, 0) }
    }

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

    #[inline]
    fn path(&self, [x, y]: Coord) -> [usize; 3] {
        let (leaf_x, leaf_y) = (x / LEAF, y / LEAF);
        [
            (leaf_y / BRANCH * self.across + leaf_x / BRANCH) as usize,
            (leaf_y % BRANCH * BRANCH + leaf_x % BRANCH) as usize,
            (y % LEAF * LEAF + x % LEAF) as usize,
        ]
    }

    #[inline]
    pub fn get(&self, coord: Coord) -> Option<&Arc<T>> {
        let [branch, leaf, tile] = self.path(coord);
        self.root[branch].child.as_ref()?[leaf].child.as_ref()?[tile].child.as_ref()
    }

    /// A tile's slot, for writing. The call counts as a change.
    #[inline]
    pub fn slot(&mut self, coord: Coord) -> &mut Option<Arc<T>> {
        let [branch, leaf, tile] = self.path(coord);
        self.clock += 1;
        let stamp = self.clock;
        self.root[branch].open(stamp)[leaf].open(stamp)[tile].touch(stamp)
    }

    /// Visits each slot written since the clock read `since`, emptied ones included.
    pub fn changed_since(&self, since: u64, mut visit: impl FnMut(Coord, Option<&Arc<T>>)) {
        fn newer<C>(links: &[Link<C>], since: u64) -> impl Iterator<Item = (usize, &Link<C>)> {
            links.iter().enumerate().filter(move |(_, link)| link.stamp > since)
        }
        for (index, link) in newer(&self.root, since) {
            let (place, Some(branch)) = (child_place([0, 0], self.across, index), &link.child) else { continue };
            for (index, link) in newer(&branch[..], since) {
                let (place, Some(leaf)) = (child_place(place, BRANCH, index), &link.child) else { continue };
                for (index, link) in newer(&leaf[..], since) {
                    visit(child_place(place, LEAF, index), link.child.as_ref());
                }
            }
        }
    }

    /// Visits each tile that exists.
    pub fn for_each(&self, mut visit: impl FnMut(Coord, &Arc<T>)) {
        self.changed_since(0, |coord, tile| tile.into_iter().for_each(|tile| visit(coord, tile)));
    }

    /// Moves `position`, which starts at 0, past the next tile, and counts each link on the way off `links`.
    /// It gives `None` when those run out, or at the end, where the position goes back to 0.
    pub fn next_tile(&self, position: &mut usize, links: &mut usize) -> Option<Coord> {
        let (in_leaf, in_branch) = ((LEAF * LEAF) as usize, (LEAF * LEAF * BRANCH * BRANCH) as usize);
        while *links > 0 {
            *links -= 1;
            let [branch, leaf, tile] = [*position / in_branch, *position % in_branch / in_leaf, *position % in_leaf];
            let Some(link) = self.root.get(branch) else {
                *position = 0;
                break;
            };
            let found =
                link.child.as_ref().ok_or(in_branch).and_then(|links| links[leaf].child.as_ref().ok_or(in_leaf));
            *position = (*position + 1).next_multiple_of(found.err().unwrap_or(1));
            if found.is_ok_and(|links| links[tile].child.is_some()) {
                let place = child_place(child_place([0, 0], self.across, branch), BRANCH, leaf);
                return Some(child_place(place, LEAF, tile));
            }
        }
        None
    }

    /// The wrapping sum of `hash` over the tiles. Only tiles written since the last call are hashed.
    pub fn digest(&self, hash: impl Fn(Coord, &T) -> u64) -> u64 {
        fn sum<C>(links: &[Link<C>], place: Coord, side: u32, hash: impl Fn(Coord, &C) -> u64) -> u64 {
            let each = |(index, link): (usize, &Link<C>)| link.digest(|c| hash(child_place(place, side, index), c));
            links.iter().enumerate().map(each).fold(0, u64::wrapping_add)
        }
        sum(&self.root, [0, 0], self.across, |place, branch| {
            sum(branch, place, BRANCH, |place, leaf| sum(leaf, place, LEAF, &hash))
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
        Some(&self.root[branch].child.as_ref()?[leaf].child.as_ref()?[tile])
    }

    /// Visits each place where two grids of one size do not share a tile, with ours and theirs.
    /// The two may still be equal. It skips whatever parts of the directory they share.
    #[cfg(feature = "save")]
    pub fn differences(&self, other: &Grid<T>, mut visit: impl FnMut(Coord, Option<&Arc<T>>, Option<&Arc<T>>)) {
        for (index, branches) in unshared([Some(&self.root[..]), Some(&other.root[..])]) {
            let place = child_place([0, 0], self.across, index);
            for (index, leaves) in unshared(branches.map(|branch| branch.map(|links| &links[..]))) {
                let place = child_place(place, BRANCH, index);
                for (index, [ours, theirs]) in unshared(leaves.map(|leaf| leaf.map(|links| &links[..]))) {
                    visit(child_place(place, LEAF, index), ours, theirs);
                }
            }
        }
    }

    /// Takes the tiles of a grid of the same size, and its cached digests. It counts as a change to
    /// just the tiles that the two did not share, and `changed` is told of each.
    pub fn restore(&mut self, snapshot: &Grid<T>, mut changed: impl FnMut(Coord)) {
        self.clock += 1;
        let (stamp, across) = (self.clock, self.across);
        follow(&mut self.root, Some(&snapshot.root), |index, link, branch| {
            let place = child_place([0, 0], across, index);
            follow(link.open(stamp), branch.map(|links| &links[..]), |index, link, leaf| {
                let place = child_place(place, BRANCH, index);
                follow(link.open(stamp), leaf.map(|links| &links[..]), |index, link, tile| {
                    *link.touch(stamp) = tile.cloned();
                    changed(child_place(place, LEAF, index));
                });
            });
        });
    }

    /// The bytes of the directory, and of each tile as `bytes` counts it.
    pub fn memory(&self, mut bytes: impl FnMut(&Arc<T>) -> usize) -> usize {
        let mut total = size_of_val(&self.root[..]);
        for branch in self.root.iter().filter_map(|link| link.child.as_ref()) {
            let leaves = branch.iter().filter(|link| link.child.is_some()).count();
            total += size_of::<Branch<T>>() + leaves * size_of::<Leaf<T>>();
        }
        self.for_each(|_, tile| total += bytes(tile));
        total
    }
}
