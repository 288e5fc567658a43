//! What is put on the stage.

use glam::{DVec3, Mat4, Quat, Vec3};
use gouge::{Load, Maker};

use crate::model::mesh::Posture;
use crate::model::renderer::MeshId;

/// How a figure marks the snow.
#[derive(Clone, Copy)]
pub enum Prints {
    None,
    /// Where it stands in each frame, as feet do.
    Planted,
    /// All along the way from its last position, as a rigid body does.
    SweptFrom(DVec3),
}

pub struct Figure {
    pub mesh: MeshId,
    pub posture: Posture,
    pub tint: Vec3,
    pub position: DVec3,
    pub rotation: Quat,
    pub scale: f32,
    pub prints: Prints,
    /// With none, its prints are as deep as it stands.
    pub load: Option<Load>,
    pub maker: Option<Maker>,
}

/// Powder, grains or spray, thrown up from a point.
pub struct Kick {
    pub at: DVec3,
    pub velocity: Vec3,
    pub count: u32,
}

impl Figure {
    /// A mesh as it was made, which leaves no print.
    pub fn still(mesh: MeshId, position: DVec3) -> Figure {
        let (tint, rotation) = (Vec3::ONE, Quat::IDENTITY);
        Figure {
            mesh,
            posture: Posture::UNPOSED,
            tint,
            position,
            rotation,
            scale: 1.0,
            prints: Prints::None,
            load: None,
            maker: None,
        }
    }

    pub(super) fn transform(&self, origin: DVec3) -> Mat4 {
        Mat4::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            self.rotation,
            (self.position - origin).as_vec3(),
        )
    }
}
