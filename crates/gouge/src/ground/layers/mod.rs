//! The layers of a ground: the sparse grids of marks that lie on its level.
//!
//! A layer is a file whose tile implements [`LayerTile`](tile::LayerTile), and a line in the list at the
//! end of this one. Hashes, snapshots, clears, freeing, packets, saves and deltas loop over that list, and
//! name no layer. Code that writes or reads one kind of mark goes straight to its field.

pub(crate) mod clumps;
mod freeing;
mod lasting_hashes;
mod layer;
pub(crate) mod marks;
pub(crate) mod moved;
pub(crate) mod prints;
#[cfg(feature = "save")]
mod saved;
pub(crate) mod stains;
mod tile;
mod tile_hashes;

pub(crate) use freeing::FREEING_LAG;
#[cfg(not(feature = "save"))]
use layer::AnyLayer as Erased;
use layer::GroundLayer;
#[cfg(feature = "save")]
use saved::SavedLayer as Erased;
pub(crate) use tile::LayerTile;

use crate::tile::{Coord, Packet, Reading};

/// Any one of a ground's layers.
pub(crate) type DynLayer = dyn Erased<Layers>;

/// Makes the types that have a field for each layer.
macro_rules! layers {
    ($($name:ident: $tile:ty,)+) => {
        pub(crate) const LAYER_COUNT: usize = [$(stringify!($name)),+].len();

        #[derive(Clone)]
        pub(crate) struct Layers {
            $(pub $name: GroundLayer<$tile>,)+
        }

        /// What changed in each layer since a cursor.
        pub struct LayerChanges {
            $(
                #[doc = concat!("The changed tiles of ", stringify!($name), ".")]
                pub $name: Packet<$tile>,
            )+
        }

        impl Layers {
            pub fn new(texels: [u32; 2]) -> Layers {
                Layers { $($name: GroundLayer::new(texels),)+ }
            }

            pub fn all(&self) -> [&DynLayer; LAYER_COUNT] {
                [$(&self.$name),+]
            }

            pub fn all_mut(&mut self) -> [&mut DynLayer; LAYER_COUNT] {
                [$(&mut self.$name),+]
            }

            /// Moves each layer's reading to the present, and collects the tiles changed on the way.
            pub fn collect(&self, [$($name),+]: &mut [Reading; LAYER_COUNT]) -> LayerChanges {
                LayerChanges { $($name: $name.collect(&self.$name.tiles),)+ }
            }
        }

        $(impl AsRef<GroundLayer<$tile>> for Layers {
            fn as_ref(&self) -> &GroundLayer<$tile> {
                &self.$name
            }
        })+
    };
}

impl Layers {
    /// Every place that has, or has had, a tile or an epoch, in order.
    pub fn places(&self) -> Vec<Coord> {
        let mut places = Vec::new();
        for layer in self.all() {
            layer.list_places(&mut places);
        }
        places.sort_unstable();
        places.dedup();
        places
    }

    /// The places where a peer may hold a tile that we freed after `snapshot`, or ever if there is none.
    pub fn freed_since(&self, snapshot: Option<&Layers>) -> Vec<Coord> {
        let mut places = Vec::new();
        for layer in self.all() {
            layer.list_freed(snapshot, &mut places);
        }
        places
    }

    /// Has cursors see all that a place holds. One that holds nothing is noted among the prints, so that it is found too.
    pub fn announce(&mut self, coord: Coord) {
        if self.prints.tiles.get(coord).is_none() {
            self.prints.tiles.announce(coord);
        }
        for layer in self.all_mut() {
            layer.announce(coord);
        }
    }
}

// Files hold the layers' sections in this order. Cursors know a ground by its first layer.
layers! {
    prints: prints::PrintTile,
    stains: stains::StainTile,
    moved: moved::MovedTile,
    clumps: clumps::ClumpTile,
    marks: marks::MarkTile,
}
