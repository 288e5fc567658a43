//! What Gouge's own benchmarks ask of a renderer.

use super::GroundRenderer;

/// How much of the budget holds pages of prints.
pub fn resident_bytes(renderer: &GroundRenderer) -> u64 {
    let (store, pages) = (&renderer.level.store, &renderer.level.pages);
    store.memory() * pages.resident().len() as u64 / store.slots() as u64
}
