//! One entry of the tile directory: a shared child, and what is known of its last write.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use triomphe::Arc;

pub(super) struct Link<T: ?Sized> {
    pub child: Option<Arc<T>>,
    pub mark: Mark,
}

#[derive(Default)]
pub(super) struct Mark {
    /// The clock at the last write to anything below.
    pub stamp: u64,
    /// The hash of everything below, or 0 where it has not been worked out since that write.
    digest: AtomicU64,
}

impl Mark {
    /// Notes a write if `written` is all ones, and nothing if it is zero.
    #[inline(always)]
    pub fn touch_if(&mut self, written: u64, stamp: u64) {
        self.stamp = self.stamp.max(stamp & written);
        *self.digest.get_mut() &= !written;
    }
}

impl<T: ?Sized> Default for Link<T> {
    fn default() -> Self {
        Link { child: None, mark: Mark::default() }
    }
}

impl<T: ?Sized> Clone for Link<T> {
    fn clone(&self) -> Self {
        let mark = Mark { stamp: self.mark.stamp, digest: AtomicU64::new(self.mark.digest.load(Relaxed)) };
        Link { child: self.child.clone(), mark }
    }
}

impl<T: ?Sized> Link<T> {
    /// Notes a write, and gives the child's slot.
    #[inline]
    pub fn touch(&mut self, stamp: u64) -> &mut Option<Arc<T>> {
        self.mark = Mark { stamp, digest: AtomicU64::new(0) };
        &mut self.child
    }

    /// The child, made or unshared by `copy` so that it can be written.
    #[inline]
    pub fn open(&mut self, stamp: u64, copy: impl FnOnce(Option<&T>) -> Arc<T>) -> &mut T {
        *self.mark.digest.get_mut() = 0;
        self.stamped(stamp, copy)
    }

    /// The same, for a write that leaves the digest as it is.
    #[inline]
    pub fn stamped(&mut self, stamp: u64, copy: impl FnOnce(Option<&T>) -> Arc<T>) -> &mut T {
        self.mark.stamp = stamp;
        self.unshared(copy)
    }

    /// The same, for what is no write at all.
    #[inline]
    pub fn unshared(&mut self, copy: impl FnOnce(Option<&T>) -> Arc<T>) -> &mut T {
        let child = &mut self.child;
        if !child.as_ref().is_some_and(Arc::is_unique) {
            std::hint::cold_path();
            *child = Some(copy(child.as_deref()));
        }
        child.as_mut().and_then(Arc::get_mut).expect("the child was just unshared")
    }

    /// The child's hash, which `compute` works out only if the child was written since the last call.
    pub fn digest(&self, compute: impl FnOnce(&T) -> u64) -> u64 {
        let Some(child) = &self.child else { return 0 };
        let mut digest = self.mark.digest.load(Relaxed);
        if digest == 0 {
            digest = compute(child);
            self.mark.digest.store(digest, Relaxed);
        }
        digest
    }
}

fn is_shared<C: ?Sized>(ours: Option<&Arc<C>>, theirs: Option<&Arc<C>>) -> bool {
    let address = |child: &Arc<C>| Arc::as_ptr(child).cast::<()>();
    ours.map(address) == theirs.map(address)
}

/// The children that two nodes do not share. A node that is absent has none.
#[cfg(feature = "save")]
pub(super) fn unshared<C: ?Sized>(
    nodes: [Option<&[Link<C>]>; 2],
) -> impl Iterator<Item = (usize, [Option<&Arc<C>>; 2])> {
    let count = nodes[0].or(nodes[1]).map_or(0, <[_]>::len);
    let children = move |index: usize| (index, nodes.map(|links| links.and_then(|links| links[index].child.as_ref())));
    (0..count).map(children).filter(|(_, [ours, theirs])| !is_shared(*ours, *theirs))
}

/// Has `copy` make each link that is not shared equal to theirs, and then takes their digest for it.
pub(super) fn follow<C: ?Sized>(
    ours: &mut [Link<C>],
    theirs: Option<&[Link<C>]>,
    mut copy: impl FnMut(usize, &mut Link<C>, Option<&Arc<C>>),
) {
    for (index, link) in ours.iter_mut().enumerate() {
        let model = theirs.map(|links| &links[index]);
        let child = model.and_then(|model| model.child.as_ref());
        if !is_shared(link.child.as_ref(), child) {
            copy(index, link, child);
            *link.mark.digest.get_mut() = model.map_or(0, |model| model.mark.digest.load(Relaxed));
        }
    }
}
