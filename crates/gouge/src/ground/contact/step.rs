//! The calls that step a contact.

use super::{Contact, Felt, Motion};
use crate::error::Error;
use crate::ground::SoftGround;

impl Contact {
    /// Deforms the ground for a step of 0.0001 to 0.1 seconds, and gives the forces for it.
    ///
    /// A move that its velocity does not account for leaves no trail. It fails, and changes nothing, if anything is NaN
    /// or out of range, or if the shape is under two texels wide or covers over 2²⁰.
    pub fn step(&mut self, ground: &mut SoftGround, motion: impl Into<Motion>, seconds: f32) -> Result<Felt, Error> {
        let (felt, memory) = self.respond(ground, &motion.into(), seconds)?;
        felt.imprint.as_ref().map_or(Ok(()), |imprint| ground.imprint(imprint))?;
        self.memory = memory;
        Ok(felt)
    }

    /// What [`step`](Self::step) would give, with no change to the ground or to the contact.
    pub fn feel(&self, ground: &SoftGround, motion: impl Into<Motion>, seconds: f32) -> Result<Felt, Error> {
        self.respond(ground, &motion.into(), seconds).map(|(felt, _)| felt)
    }
}
