//! Images for [`Shape::stamp`](crate::Shape::stamp).

use crate::image::Image;

/// `pixel` takes x and z from -1 to 1, and says whether there is a lug there, if there is anything.
fn tread(size: [u32; 2], pixel: impl Fn(f32, f32) -> Option<bool>) -> Image {
    let colour = |at: [u32; 2]| {
        let [x, z] = [0, 1].map(|axis| (2 * at[axis] + 1) as f32 / size[axis] as f32 - 1.0);
        match pixel(x, z) {
            Some(true) => [255; 4],
            Some(false) => [0, 0, 0, 255],
            None => [0; 4],
        }
    };
    Image::from_fn(size, colour).expect("the sample's size is in range")
}

/// A boot's sole with a heel and lugs, its toe towards -z. It suits a size of 0.13 by 0.32 m.
pub fn boot_sole() -> Image {
    tread([52, 128], |x, z| {
        let oval = |middle: f32, width: f32, length: f32| {
            let [u, v] = [x / width, (z - middle) / length];
            u * u + v * v * v.abs() < 1.0
        };
        let inside = oval(-0.38, 1.0, 0.62) || oval(0.62, 0.82, 0.38) || (x.abs() < 0.66 && z.abs() < 0.5);
        inside.then(|| z > 0.42 || (z < 0.12 && ((z + 2.0 - 0.12 * x.abs()) * 3.6).fract() < 0.6))
    })
}

/// Four chevrons of a tyre's tread, which repeat along z. It suits a size of 0.3 by 0.48 m.
pub fn tyre_tread() -> Image {
    tread([80, 128], |x, z| {
        let stagger = if x < 0.0 { 0.5 } else { 0.0 };
        Some(x.abs() > 0.06 && (2.0 * (z + 1.0) + 0.8 * x.abs() + stagger).fract() < 0.55)
    })
}
