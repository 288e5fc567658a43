//! The forces of soft ground.

use gouge::{Contact, Motion};

use crate::ground::gougeGround;
use crate::pointers::{DEFAULTED, changed, create, defaulted, destroy, given, place};
use crate::press::gougeShape;
use crate::status::{call, gougeStatus};
use crate::values::{gougePose, gougeVec3};

/// A wheel, a track, a foot or a blade. Each step it deforms the ground, and gives the force to apply.
pub struct gougeContact(Contact);

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeContactDef {
    /// The share of the body's mass that it carries, such as a quarter of a car's.
    pub kilograms: f32,
    /// With a travel in metres, it rides above its pose on a spring, in N/m, and a damper, in N s/m.
    pub travel: f32,
    pub stiffness: f32,
    pub damping: f32,
    /// With a load, it ignores your y and rides where the soil bears so many newtons.
    pub load: f32,
    /// Of a driven wheel about its axle, in kg m². 0 leaves it to Gouge.
    pub inertia: f32,
    /// A blade, which moves the soil in its way and bears no weight.
    pub pushes: bool,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultContactDef(kilograms: f32) -> gougeContactDef {
    gougeContactDef { kilograms, stiffness: 40_000.0, damping: 4000.0, internalValue: DEFAULTED, ..Default::default() }
}

/// Values out of range are refused at its first step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateContact(
    shape: *const gougeShape,
    def: *const gougeContactDef,
    contact: *mut *mut gougeContact,
) -> gougeStatus {
    call(|| {
        let def = given("def", def)?;
        defaulted(def.internalValue)?;
        let own = Contact::new(given("shape", shape)?.0.clone(), def.kilograms);
        let own = if def.travel == 0.0 { own } else { own.suspension(def.stiffness, def.damping, def.travel) };
        let own = if def.load == 0.0 { own } else { own.load(def.load) };
        let own = if def.inertia == 0.0 { own } else { own.inertia(def.inertia) };
        create("contact", contact, gougeContact(if def.pushes { own.pushes() } else { own }))
    })
}

/// A copy, to keep beside a ground's snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeContact_CreateSnapshot(
    contact: *const gougeContact,
    snapshot: *mut *mut gougeContact,
) -> gougeStatus {
    call(|| create("snapshot", snapshot, gougeContact(given("contact", contact)?.0.clone())))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDestroyContact(contact: *mut gougeContact) {
    destroy(contact);
}

/// Where a contact is and how it moves, in the world's axes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeMotion {
    pub pose: gougePose,
    pub velocity: gougeVec3,
    /// In radians a second.
    pub spin: gougeVec3,
    /// It turns its own wheel, by a torque and a brake in N m. A positive torque drives it towards its own +z.
    pub isDriven: bool,
    pub torque: f32,
    pub brake: f32,
    /// It is a track, whose belt would carry it along at this velocity.
    pub isTrack: bool,
    pub belt: gougeVec3,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeFelt {
    pub isTouching: bool,
    /// Apply these at the position that you gave.
    pub force: gougeVec3,
    pub torque: gougeVec3,
    /// Where to draw it, and how fast a wheel turns.
    pub pose: gougePose,
    pub spin: f32,
    pub sinkage: f32,
    /// How much it spins, up to 1, or skids, down to -1.
    pub slip: f32,
}

/// Call it in each step of your physics, before that integrates. A step is from 0.0001 to 0.1 seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeContact_Step(
    contact: *mut gougeContact,
    ground: *mut gougeGround,
    motion: *const gougeMotion,
    seconds: f32,
    felt: *mut gougeFelt,
) -> gougeStatus {
    call(|| {
        let (contact, ground, asked) =
            (changed("contact", contact)?, changed("ground", ground)?, given("motion", motion)?);
        let out = place("felt", felt)?;
        let motion = Motion::new(asked.pose.pose()).velocity(asked.velocity).spin(asked.spin);
        let motion = if asked.isDriven { motion.driven(asked.torque, asked.brake) } else { motion };
        let motion = if asked.isTrack { motion.belt(asked.belt) } else { motion };
        let felt = contact.0.step(&mut ground.0, motion, seconds)?;
        out.write(gougeFelt {
            isTouching: felt.is_touching(),
            force: felt.force().into(),
            torque: felt.torque().into(),
            pose: gougePose { position: felt.pose().position().into(), rotation: felt.pose().rotation().into() },
            spin: felt.spin(),
            sinkage: felt.sinkage(),
            slip: felt.slip(),
        });
        Ok(())
    })
}

/// Its next step leaves no trail from the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeContact_Teleport(contact: *mut gougeContact) -> gougeStatus {
    call(|| changed("contact", contact).map(|contact| contact.0.teleport()))
}
