//! Storing once the uniform tiles that a large edit leaves.

use triomphe::Arc;

use crate::pixel::tile::Tile;

/// The last tile that came out of an edit uniform, which the next like it can share.
#[derive(Default)]
pub(super) struct Twins(Option<Arc<Tile>>);

impl Twins {
    /// Takes a tile that the edit has finished with.
    #[inline]
    pub fn share(&mut self, tile: &mut Arc<Tile>) {
        match &self.0 {
            _ if !tile.is_uniform() => {}
            Some(twin) if twin.is_same(tile) => *tile = twin.clone(),
            _ => self.0 = Some(tile.clone()),
        }
    }
}
