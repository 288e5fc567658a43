//! Numbers that come back bit for bit from any format.
//!
//! JSON readers round floats carelessly, have no infinity, and may hold only 53 bits of an integer.
//! Text formats therefore get these as strings, and compact formats get the numbers themselves.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! exact_float {
    ($name:ident, $float:ty) => {
        /// A float that is compared by its bits, except that all NaNs are one: text keeps no more of them.
        #[derive(Clone, Copy, Debug)]
        pub(super) struct $name(pub $float);

        impl $name {
            fn bits(self) -> impl Eq + Hash {
                (!self.0.is_nan()).then(|| self.0.to_bits())
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &$name) -> bool {
                self.bits() == other.bits()
            }
        }

        impl Eq for $name {}

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.bits().hash(state);
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() {
                    to.collect_str(&format_args!("{:?}", self.0))
                } else {
                    self.0.serialize(to)
                }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<$name, D::Error> {
                struct Float;
                impl Visitor<'_> for Float {
                    type Value = $float;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str("a number, or one in a string")
                    }

                    fn visit_str<E: de::Error>(self, text: &str) -> Result<$float, E> {
                        text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
                    }

                    fn visit_f64<E>(self, number: f64) -> Result<$float, E> {
                        Ok(number as $float)
                    }

                    fn visit_i64<E>(self, number: i64) -> Result<$float, E> {
                        Ok(number as $float)
                    }

                    fn visit_u64<E>(self, number: u64) -> Result<$float, E> {
                        Ok(number as $float)
                    }
                }
                if from.is_human_readable() { from.deserialize_any(Float) } else { <$float>::deserialize(from) }
                    .map($name)
            }
        }
    };
}
exact_float!(F32, f32);
exact_float!(F64, f64);

/// An [`Image::hash`](crate::Image::hash). As text it is 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ImageHash(pub u64);

impl Serialize for ImageHash {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(&format_args!("{:016x}", self.0)) } else { self.0.serialize(to) }
    }
}

impl<'de> Deserialize<'de> for ImageHash {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<ImageHash, D::Error> {
        struct Digits;
        impl Visitor<'_> for Digits {
            type Value = u64;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an image's hash in hexadecimal")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<u64, E> {
                u64::from_str_radix(text, 16).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
            }

            // Inside an untagged or flattened type, serde calls even a compact format readable.
            fn visit_u64<E>(self, hash: u64) -> Result<u64, E> {
                Ok(hash)
            }
        }
        if from.is_human_readable() { from.deserialize_any(Digits) } else { u64::deserialize(from) }.map(ImageHash)
    }
}
