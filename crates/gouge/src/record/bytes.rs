//! Values that have a byte form of their own travel as that, and are checked as they are read.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! as_bytes {
    ($name:ty, $bytes:ident) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.$bytes().serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<$name, D::Error> {
                <$name>::from_bytes(&Vec::deserialize(from)?).map_err(D::Error::custom)
            }
        }
    };
}

as_bytes!(crate::tile::RegionHashes, to_bytes);
#[cfg(feature = "save")]
as_bytes!(crate::save::Save, as_bytes);
#[cfg(feature = "save")]
as_bytes!(crate::save::Delta, as_bytes);
