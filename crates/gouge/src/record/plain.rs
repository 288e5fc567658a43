//! The wire forms of plain values.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::exact::{F32, F64};
use crate::brush::Rule;
use crate::error::{Error, require};
use crate::{Colour, Cover, Layer, Material, Place, Point, Pose, Position, Rect};

/// Serialises a public type through its wire type.
macro_rules! through {
    ($public:ty, $wire:ty, $write:expr, $read:expr) => {
        impl Serialize for $public {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let write: fn($public) -> $wire = $write;
                write(*self).serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $public {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<$public, D::Error> {
                let read: fn($wire) -> Result<$public, Error> = $read;
                read(<$wire>::deserialize(from)?).map_err(de::Error::custom)
            }
        }
    };
}

through!(Material, u8, Material::id, |id| Ok(Material::new(id)));
through!(Colour, [u8; 4], Into::into, |rgba| Ok(rgba.into()));
through!(Position, [i32; 2], |position| position.pixel(), |pixel| Ok(pixel.into()));
through!(Point, [F64; 3], |point| point.to_array().map(F64), |point| Ok(Point::precise(point.map(|v| v.0))));
through!(Place, [F64; 2], |place| place.to_array().map(F64), |place| Ok(Place::precise(place.map(|v| v.0))));

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rect", deny_unknown_fields)]
struct WireRect {
    min: [i32; 2],
    max: [i32; 2],
}

through!(Rect, WireRect, |Rect { min, max }| WireRect { min, max }, |WireRect { min, max }| {
    require(min[0] <= max[0] && min[1] <= max[1], "max", max, format_args!("at least `min`, which is {min:?}"))?;
    Ok(Rect { min, max })
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "Layer", rename_all = "snake_case")]
enum WireLayer {
    Destructible,
    Indestructible,
}

through!(
    Layer,
    WireLayer,
    |layer| match layer {
        Layer::Destructible => WireLayer::Destructible,
        Layer::Indestructible => WireLayer::Indestructible,
    },
    |layer| match layer {
        WireLayer::Destructible => Ok(Layer::Destructible),
        WireLayer::Indestructible => Ok(Layer::Indestructible),
    }
);

/// Each holds its threshold.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Cover", rename_all = "snake_case")]
enum WireCover {
    Alpha(u8),
    Light(u8),
    Dark(u8),
    Default(u8),
    Key(u8),
}

through!(
    Cover,
    WireCover,
    |Cover { rule, threshold }| match rule {
        Rule::Alpha => WireCover::Alpha(threshold),
        Rule::Light => WireCover::Light(threshold),
        Rule::Dark => WireCover::Dark(threshold),
        Rule::Unsaid => WireCover::Default(threshold),
        Rule::Key | Rule::Rim => WireCover::Key(threshold),
    },
    |cover| match cover {
        WireCover::Alpha(threshold) => Ok(Cover::ALPHA.threshold(threshold)),
        WireCover::Light(threshold) => Ok(Cover::LIGHT.threshold(threshold)),
        WireCover::Dark(threshold) => Ok(Cover::DARK.threshold(threshold)),
        WireCover::Default(threshold) => Ok(Cover::default().threshold(threshold)),
        WireCover::Key(threshold) => Ok(Cover::KEY.threshold(threshold)),
    }
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Pose", deny_unknown_fields)]
pub(super) struct WirePose {
    position: [F64; 3],
    rotation: [F32; 4],
}

impl WirePose {
    pub fn new(pose: Pose) -> WirePose {
        WirePose { position: pose.position().to_array().map(F64), rotation: pose.rotation().map(F32) }
    }

    pub fn pose(self) -> Pose {
        Pose::new(Point::precise(self.position.map(|v| v.0))).rotated(self.rotation.map(|v| v.0))
    }
}

through!(Pose, WirePose, WirePose::new, |pose| Ok(pose.pose()));
