//! Pressing shapes into soft ground, and moving its soil.

use gouge::{Press, Shape};

use crate::ground::gougeGround;
use crate::pointers::{changed, create, destroy, given, offer, put};
use crate::status::{Result, call, gougeStatus};
use crate::values::{gougeImage, gougePose, gougeVec2, gougeVec3};

/// A solid that presses soft ground. A size that is not from 0 to 100 m is refused when the shape is used.
pub struct gougeShape(pub(crate) Shape);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateSphere(radius: f32, shape: *mut *mut gougeShape) -> gougeStatus {
    call(|| create("shape", shape, gougeShape(Shape::sphere(radius))))
}

/// Along its own y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateCapsule(radius: f32, halfLength: f32, shape: *mut *mut gougeShape) -> gougeStatus {
    call(|| create("shape", shape, gougeShape(Shape::capsule(radius, halfLength))))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateBox(halfExtents: gougeVec3, shape: *mut *mut gougeShape) -> gougeStatus {
    call(|| create("shape", shape, gougeShape(Shape::cuboid(halfExtents))))
}

/// With its axle along its own x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateWheel(radius: f32, width: f32, shape: *mut *mut gougeShape) -> gougeStatus {
    call(|| create("shape", shape, gougeShape(Shape::wheel(radius, width))))
}

/// A sole in its own xz plane. Pixels with an alpha of 128 or more press, and black stands 2 cm above white.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateStamp(
    image: gougeImage,
    size: gougeVec2,
    shape: *mut *mut gougeShape,
) -> gougeStatus {
    call(|| create("shape", shape, gougeShape(Shape::stamp(&image.image("image")?, size))))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDestroyShape(shape: *mut gougeShape) {
    destroy(shape);
}

unsafe fn swept(shape: *const gougeShape, from: gougePose, to: gougePose) -> Result<Press> {
    Ok(Press::new(&given("shape", shape)?.0, to.pose()).swept_from(from.pose()))
}

/// Presses all the way from one pose to another. With `newtons` of 0 it goes as deep as they take it, and otherwise no
/// deeper than the soil bears that load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Press(
    ground: *mut gougeGround,
    shape: *const gougeShape,
    from: gougePose,
    to: gougePose,
    newtons: f32,
) -> gougeStatus {
    call(|| {
        let press = swept(shape, from, to)?;
        Ok(changed("ground", ground)?.0.apply(&if newtons == 0.0 { press } else { press.load(newtons) })?)
    })
}

/// The y at which a shape's middle rests under a load. It is NaN outside the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetRestHeight(
    ground: *const gougeGround,
    shape: *const gougeShape,
    pose: gougePose,
    newtons: f32,
    height: *mut f32,
) -> gougeStatus {
    call(|| {
        let rest = given("ground", ground)?.0.rest_height(&given("shape", shape)?.0, pose.pose(), newtons)?;
        put("height", height, rest.unwrap_or(f32::NAN))
    })
}

/// Takes away the soil over a swept shape, up to a capacity in cubic metres. `taken` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Dig(
    ground: *mut gougeGround,
    shape: *const gougeShape,
    from: gougePose,
    to: gougePose,
    capacity: f64,
    taken: *mut f64,
) -> gougeStatus {
    call(|| {
        let volume = changed("ground", ground)?.0.dig(&swept(shape, from, to)?, capacity)?;
        offer(taken, || volume);
        Ok(())
    })
}

/// Pours cubic metres of soil into a cone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Dump(ground: *mut gougeGround, x: f32, z: f32, volume: f64) -> gougeStatus {
    call(|| Ok(changed("ground", ground)?.0.dump([x, z], volume)?))
}

/// Heaps what a swept shape cuts before it, as a blade does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Push(
    ground: *mut gougeGround,
    shape: *const gougeShape,
    from: gougePose,
    to: gougePose,
) -> gougeStatus {
    call(|| Ok(changed("ground", ground)?.0.push(&swept(shape, from, to)?).map(drop)?))
}
