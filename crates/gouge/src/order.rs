//! Sorting, in a way that keeps a WebAssembly module small.
//!
//! The standard library compiles about 9 kB of sorting for each type and comparison, which would be an eighth of the
//! JavaScript package. So there, all sorts share one, which orders indices. Both ways give the same order.

const IS_SHARED: bool = cfg!(target_family = "wasm");

pub(crate) trait Order<T> {
    /// Sorts by a key that no two items share, unless they are alike in every way.
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    /// Sorts by a key that is worked out once for each item. Items with equal keys keep their order.
    fn order_stably_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn order(&mut self)
    where
        T: Ord;
}

impl<T> Order<T> for [T] {
    #[inline]
    fn order(&mut self)
    where
        T: Ord,
    {
        if !IS_SHARED {
            self.sort_unstable();
        } else if !self.is_sorted() {
            rearrange(sorted_indices(self.len(), &|a, b| self[a].cmp(&self[b])), self);
        }
    }

    #[inline]
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if IS_SHARED { sort_shared(self, key) } else { self.sort_unstable_by_key(key) }
    }

    #[inline]
    fn order_stably_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if IS_SHARED { sort_shared(self, key) } else { self.sort_by_cached_key(key) }
    }
}

fn sort_shared<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if items.is_sorted_by_key(&key) {
        return;
    }
    let keys = Vec::from_iter(items.iter().map(key));
    rearrange(sorted_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b])), items);
}

/// Gives each place the item that `sources` names for it.
fn rearrange<T>(mut sources: Vec<usize>, items: &mut [T]) {
    for place in 0..items.len() {
        // An item that lay before this place has been swapped away, and `sources` says where to.
        let mut source = sources[place];
        while source < place {
            source = sources[source];
        }
        sources[place] = source;
        items.swap(place, source);
    }
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> std::cmp::Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

#[cfg(test)]
mod tests {
    use crate::noise::hash2;

    #[test]
    fn the_shared_sort_is_the_standard_stable_one() {
        for length in 0..200 {
            let mut items = Vec::from_iter((0..length).map(|index| (hash2(index, length, 1) % 23, index)));
            let mut due = items.clone();
            due.sort_by_key(|item| item.0);
            super::sort_shared(&mut items, |item| item.0);
            assert_eq!(items, due);
        }
    }
}
