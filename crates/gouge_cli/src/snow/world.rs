//! Who and what is on the hills.

use std::path::Path;

use anyhow::Result;
use glam::{DVec2, DVec3, Mat4, Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use gouge::internal::{Random, fractal};
use gouge::{Heightmap, SoftGround, samples};

use super::ball::{self, Ball};
use super::character::{Character, RUN, WALK, floor};
use super::stage::{Figure, Prints, Shot, Stage};
use crate::model::renderer::MeshId;
use crate::model::rig::Model;
use crate::model::{shapes, walker};

const START: DVec2 = DVec2::splat(512.0);
/// The usual depth of the sample's snow.
pub const USUAL_DEPTH: f32 = 0.16;

/// A glTF model for the player, and how to show it.
pub struct Guest {
    model: Model,
    scale: f32,
    /// The animations for standing, walking and running.
    clips: [Option<usize>; 3],
}

impl Guest {
    pub fn load(path: &Path) -> Result<Guest> {
        let model = Model::load(path)?;
        let [low, high] = model.mesh.bounds.posed(&model.pose(None, 0.0), Mat4::IDENTITY);
        let named =
            |word: &str| model.animation_names().position(|name| name.is_some_and(|n| n.to_lowercase().contains(word)));
        let walk = named("walk").or((model.animation_names().len() > 0).then_some(0));
        let clips = [named("idle").or(named("survey")), walk, named("run").or(walk)];
        // Units vary from file to file, so every model is made about a person's size.
        Ok(Guest { scale: 1.75 / (high - low).max_element().max(1e-6), clips, model })
    }

    fn palette(&self, player: &Character, seconds: f64) -> Vec<Mat4> {
        let speed = player.body.velocity.xz().length();
        match self.clips {
            [Some(idle), ..] if speed < 0.1 => self.model.pose(Some(idle), seconds),
            [.., run] if speed > 1.5 * WALK => self.model.pose(run, player.travelled / f64::from(0.7 * RUN)),
            [_, walk, _] => self.model.pose(walk, player.travelled / f64::from(WALK)),
        }
    }
}

pub struct World {
    pub ground: SoftGround,
    /// The player first.
    pub people: Vec<Character>,
    pub ball: Ball,
    guest: Option<Guest>,
    seconds: f64,
}

/// The meshes of a world, and its trees and boulders.
pub struct Props {
    player: MeshId,
    walker: MeshId,
    ball: MeshId,
    scenery: Vec<(MeshId, DVec3, f32)>,
}

impl World {
    pub fn new(guest: Option<Guest>) -> World {
        let ground = samples::hills();
        let cast = [
            ([0.0, 0.0], [0.75, 0.05, 0.03]),
            ([-1.8, 2.6], [0.02, 0.2, 0.7]),
            ([1.5, 5.5], [0.9, 0.5, 0.02]),
            ([-4.5, 1.0], [0.03, 0.4, 0.2]),
            ([-3.0, 6.0], [0.4, 0.06, 0.5]),
        ];
        let person = |(place, tint): ([f64; 2], [f32; 3])| {
            Character::new(&ground, (START + DVec2::from(place)).into(), 0.0, tint.into())
        };
        World {
            people: cast.map(person).into(),
            ball: Ball::new([START.x + 0.9, START.y + 2.0]),
            ground,
            guest,
            seconds: 0.0,
        }
    }

    /// Lays fresh snow, of this usual depth.
    pub fn set_depth(&mut self, metres: f32) -> Result<()> {
        let map = samples::hill_depths();
        let depths = Heightmap::from_samples(
            map.size(),
            Vec::from_iter(map.samples().iter().map(|d| d * metres / USUAL_DEPTH)),
        )?;
        let mut ground =
            SoftGround::builder(self.ground.size()).heights(samples::hill_heights()).depths(depths).build()?;
        ground.set_blur(self.ground.blur())?;
        self.ground = ground;
        Ok(())
    }

    pub fn player(&self) -> DVec3 {
        self.people[0].body.position
    }

    /// A winding direction for wanderer `who`: roughly the player's, or back to the player from afar.
    fn wander(&self, who: usize, from: DVec3) -> Vec2 {
        let whim = 1.3 * fractal([self.seconds as f32 / 2.6, 0.5], 1, who as u32 + 3);
        let whim = Vec2::from_angle(self.people[0].body.heading + whim).yx();
        let home = (self.player() - from).as_vec3().xz();
        (whim + home * (home.length() - 5.0).max(0.0) / 30.0).normalize_or(Vec2::Y)
    }

    /// Moves everything on. `wanted` is the player's velocity along x and z.
    pub fn step(&mut self, wanted: Vec2, jump: bool, dt: f32) -> Result<()> {
        self.seconds += f64::from(dt);
        self.people[0].step(&self.ground, wanted, jump, dt);
        for who in 1..self.people.len() {
            let position = self.people[who].body.position;
            let speed = if position.distance(self.player()) > 22.0 { RUN } else { WALK * (1.06 - 0.03 * who as f32) };
            let elbow_room = self.people.iter().map(|other| (position - other.body.position).as_vec3().xz());
            let elbow_room: Vec2 = elbow_room.map(|apart| apart * (1.5 - apart.length()).max(0.0)).sum();
            let direction = (self.wander(who, position) + 3.0 * elbow_room).normalize_or_zero();
            self.people[who].step(&self.ground, direction * speed, false, dt);
        }
        let wind = self.wander(11, self.ball.position) * 1.75;
        self.ball.step(&mut self.ground, wind, &self.people, dt)
    }

    pub fn props(&self, stage: &mut Stage) -> Props {
        let walker = stage.add(&walker::mesh());
        let kinds = [shapes::fir(1), shapes::fir(2), shapes::fir(3), shapes::boulder(1)].map(|mesh| stage.add(&mesh));
        let (mut random, mut scenery) = (Random(5), Vec::new());
        for kind in (0..14_000).map(|attempt| attempt / 3500) {
            let [x, z] = [(); 2].map(|()| 512.0 + random.between(-330.0, 330.0));
            let wood = fractal([x / 60.0, z / 60.0], 2, 8) * if kind < 3 { 1.0 } else { 0.2 };
            let level = self.ground.normal([x, z]).is_some_and(|normal| normal[1] > 0.85);
            if level
                && Vec2::new(x, z).distance(START.as_vec2()) > 16.0
                && random.between(0.0, 1.0) < 0.004 + (wood - 0.2).max(0.0)
            {
                let position = DVec3::new(x.into(), floor(&self.ground, x.into(), z.into(), 1.0), z.into());
                scenery.push((kinds[kind], position, random.between(0.7, 1.5)));
            }
        }
        let player = self.guest.as_ref().map_or(walker, |guest| stage.add(&guest.model.mesh));
        Props { player, walker, ball: stage.add(&shapes::sphere(ball::RADIUS)), scenery }
    }

    /// The people and the ball, and the scenery too if there is a shot to see it in.
    pub fn figures(&self, props: &Props, shot: Option<&Shot>) -> Vec<Figure> {
        let still = |mesh, position| {
            let (tint, rotation) = (Vec3::ONE, Quat::IDENTITY);
            Figure { mesh, palette: Vec::new(), tint, position, rotation, scale: 1.0, prints: Prints::None }
        };
        let walking = |person: &Character| Figure {
            palette: person.gait.palette().to_vec(),
            tint: person.tint,
            prints: Prints::Planted,
            ..still(props.walker, person.body.position)
        };
        let mut figures = Vec::from_iter(self.people.iter().map(walking));
        if let Some(guest) = &self.guest {
            let (palette, rotation) =
                (guest.palette(&self.people[0], self.seconds), Quat::from_rotation_y(self.people[0].body.heading));
            figures[0] = Figure {
                palette,
                rotation,
                scale: guest.scale,
                prints: Prints::Planted,
                ..still(props.player, self.player())
            };
        }
        figures.push(Figure {
            tint: Vec3::new(0.85, 0.16, 0.02),
            rotation: self.ball.rotation,
            ..still(props.ball, self.ball.position)
        });
        if let Some(shot) = shot {
            // What is just behind the camera can still cast a shadow in front of it.
            let ahead = (shot.target - shot.eye).normalize_or_zero();
            let seen = |position: DVec3| (position - shot.eye + ahead * 40.0).normalize_or_zero().dot(ahead) > 0.6;
            let tree = |&(mesh, position, scale): &(_, _, f32)| Figure {
                scale,
                rotation: Quat::from_rotation_y(scale * 90.0),
                ..still(mesh, position)
            };
            figures.extend(props.scenery.iter().filter(|(_, position, _)| seen(*position)).map(tree));
        }
        figures
    }
}

/// A camera that circles the player.
#[derive(Clone, Copy)]
pub struct Orbit {
    /// It looks along (sin, 0, cos) of this, and down by the pitch.
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
}

impl Orbit {
    pub fn shot(&self, world: &World) -> Shot {
        let player = world.player();
        let target = player.with_y(player.y.midpoint(floor(&world.ground, player.x, player.z, 0.0)) + 0.7);
        let eye = target
            - (Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch) * Vec3::Z * self.distance)
                .as_dvec3();
        Shot { eye: eye.with_y(eye.y.max(floor(&world.ground, eye.x, eye.z, 0.0) + 0.35)), target }
    }
}
