//! Characters and projectiles. Neither holds any state: keep what each step gives, and add gravity yourself.

use gouge::{Mover, Projectile};

use crate::pixels::number_of;
use crate::pointers::{DEFAULTED, defaulted, given, put};
use crate::query::{gougeFilter, gougeHit, query_of};
use crate::status::{call, gougeStatus};
use crate::terrain::gougeTerrain;
use crate::values::gougeVec2;

/// A box that walks, jumps and falls.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeMoverDef {
    pub size: gougeVec2,
    /// The highest step that it walks up. The default is 4.
    pub stepUp: f32,
    /// The steepest land that it stands on, in radians; the deepest drop that it follows; and how far it is moved out
    /// of land. Each is negative by default, which leaves it to Gouge.
    pub maxSlope: f32,
    pub snap: f32,
    pub unstick: f32,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultMoverDef(size: gougeVec2) -> gougeMoverDef {
    gougeMoverDef { size, stepUp: 4.0, maxSlope: -1.0, snap: -1.0, unstick: -1.0, internalValue: DEFAULTED }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeMoved {
    pub position: gougeVec2,
    pub velocity: gougeVec2,
    pub onGround: bool,
    pub hitWall: bool,
    pub isBuried: bool,
    /// In the air, these are -1 and zero.
    pub groundMaterial: i32,
    pub groundNormal: gougeVec2,
}

/// Moves a box's centre for a step. Keep the position and the velocity that it gives, and add gravity yourself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Move(
    terrain: *const gougeTerrain,
    filter: *const gougeFilter,
    def: *const gougeMoverDef,
    position: gougeVec2,
    velocity: gougeVec2,
    seconds: f32,
    moved: *mut gougeMoved,
) -> gougeStatus {
    call(|| {
        let def = given("def", def)?;
        defaulted(def.internalValue)?;
        let set = |value: f32| (value >= 0.0).then_some(value).into_iter();
        let mover = set(def.maxSlope).fold(Mover::new(def.size).step_up(def.stepUp), Mover::max_slope);
        let mover = set(def.unstick).fold(set(def.snap).fold(mover, Mover::snap), Mover::unstick);
        let step = mover.step(query_of(terrain, filter)?, position, velocity, seconds);
        let step = gougeMoved {
            position: step.position().into(),
            velocity: step.velocity().into(),
            onGround: step.on_ground(),
            hitWall: step.hit_wall(),
            isBuried: step.is_buried(),
            groundMaterial: number_of(step.ground_material()),
            groundNormal: step.ground_normal().unwrap_or_default().into(),
        };
        put("moved", moved, step)
    })
}

/// A ball, such as a rocket or a grenade.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeProjectileDef {
    pub radius: f32,
    /// The share of the speed into a surface that comes back, and of that along it which is lost.
    pub bounce: f32,
    pub friction: f32,
    /// Below this it stops. The default is 20.
    pub restSpeed: f32,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultProjectileDef(radius: f32) -> gougeProjectileDef {
    gougeProjectileDef { radius, restSpeed: 20.0, internalValue: DEFAULTED, ..Default::default() }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeFlight {
    pub position: gougeVec2,
    pub velocity: gougeVec2,
    pub isResting: bool,
    pub hit: gougeHit,
}

/// Moves a ball for a step. However fast it is, it meets the first pixel in its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Fly(
    terrain: *const gougeTerrain,
    filter: *const gougeFilter,
    def: *const gougeProjectileDef,
    position: gougeVec2,
    velocity: gougeVec2,
    seconds: f32,
    flight: *mut gougeFlight,
) -> gougeStatus {
    call(|| {
        let def = given("def", def)?;
        defaulted(def.internalValue)?;
        let ball = Projectile::new(def.radius).bounce(def.bounce).friction(def.friction).rest_speed(def.restSpeed);
        let step = ball.step(query_of(terrain, filter)?, position, velocity, seconds);
        let (position, velocity) = (step.position().into(), step.velocity().into());
        put("flight", flight, gougeFlight { position, velocity, isResting: step.is_resting(), hit: step.hit().into() })
    })
}
