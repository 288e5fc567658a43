//! The trees, cacti and boulders on the hills.

use fastrand::Rng;
use glam::{DVec3, Quat, Vec2, Vec3, Vec3Swizzles};
use gouge::{Place, SoftGround, Soil};

use super::setting::START;
use crate::dice::{between, swell};
use crate::model::renderer::MeshId;
use crate::model::shapes;
use crate::sky::is_snow;
use crate::stage::{Figure, Shot, Stage};

const BOULDER: usize = 3;

pub struct Scenery {
    /// Three firs, then the boulder.
    kinds: [MeshId; 4],
    cactus: MeshId,
    /// A kind, its foot and its scale.
    sites: Vec<(usize, DVec3, f32)>,
}

impl Scenery {
    pub fn new(ground: &SoftGround, stage: &mut Stage) -> Scenery {
        let kinds = [shapes::fir(1), shapes::fir(2), shapes::fir(3), shapes::boulder(1)].map(|mesh| stage.add(&mesh));
        let (mut random, mut sites) = (Rng::with_seed(5), Vec::new());
        for kind in (0..14_000).map(|attempt| attempt / 3500) {
            let [x, z] = [(); 2].map(|()| 512.0 + between(&mut random, -330.0, 330.0));
            let wood = swell([x / 60.0, z / 60.0], 8) * if kind < BOULDER { 1.0 } else { 0.2 };
            let level = ground.normal([x, z]).is_some_and(|normal| normal[1] > 0.85);
            if level
                && Vec2::new(x, z).distance(START.as_vec2()) > 16.0
                && between(&mut random, 0.0, 1.0) < 0.004 + (wood - 0.2).max(0.0)
            {
                let foot = Vec3::new(x, ground.bare_height([x, z]).unwrap_or(0.0), z);
                sites.push((kind, foot.as_dvec3(), between(&mut random, 0.7, 1.5)));
            }
        }
        Scenery { kinds, cactus: stage.add(&shapes::cactus()), sites }
    }

    /// What is in a shot, dressed for the soil that it stands in.
    pub fn figures(&self, ground: &SoftGround, shot: &Shot) -> impl Iterator<Item = Figure> {
        // What is just behind the camera can still cast a shadow in front of it.
        let ahead = (shot.target - shot.eye).normalize_or_zero();
        let seen = move |position: DVec3| (position - shot.eye + ahead * 40.0).normalize_or_zero().dot(ahead) > 0.6;
        self.sites.iter().filter(move |site| seen(site.1)).filter_map(|&(kind, position, scale)| {
            // The hills differ a little from level to level.
            let position = position.with_y(ground.bare_height(Place::precise(position.xz()))?.into());
            let soil = ground.soil(Place::precise(position.xz()))?;
            let (mesh, tint) = match kind {
                _ if is_snow(soil) => (self.kinds[kind], Vec3::ONE),
                BOULDER if soil == Soil::SAND => (self.kinds[kind], Vec3::new(0.42, 0.26, 0.14)),
                0 if soil == Soil::SAND => (self.cactus, Vec3::ONE),
                _ if soil == Soil::SAND => return None,
                _ => (self.kinds[kind], Vec3::new(0.05, 0.13, 0.04)),
            };
            Some(Figure { scale, tint, rotation: Quat::from_rotation_y(scale * 90.0), ..Figure::still(mesh, position) })
        })
    }
}
