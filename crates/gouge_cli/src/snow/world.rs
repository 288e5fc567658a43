//! Who and what is on the hills.

use anyhow::Result;
use fastrand::Rng;
use glam::{DVec2, DVec3, Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use gouge::{Brush, Place, SoftGround, Trace};

use super::ball::{self, Ball};
use super::character::{Build, Character, RUN, WALK};
use super::driver::{Driver, Pedals};
use super::guest::Guest;
use super::hamlet::Buildings;
use super::scenery::Scenery;
use super::setting::{Forecast, START};
use super::shovel::Shovel;
use crate::dice::{between, swell};
use crate::footing::{Grounds, floor};
use crate::model::mesh::Posture;
use crate::model::renderer::MeshId;
use crate::model::{fox, shapes, tools, truck, walker};
use crate::stage::{Figure, Kick, Prints, Shot, Stage};

pub const BLOOD: [u8; 4] = [150, 8, 14, 235];
pub const DIRT: [u8; 4] = [52, 36, 22, 215];

/// How far a fox can smell a trail, in metres: one that it is on, and one that it is looking for. And how far it keeps from the player.
const SCENTS: [f32; 2] = [1.2, 10.0];
const SHYNESS: f64 = 2.5;

/// What the player asks for in a step.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// A velocity along x and z, on foot.
    pub walk: Vec2,
    pub jump: bool,
    pub pedals: Pedals,
}

pub struct World {
    pub ground: SoftGround,
    /// The snow on the bridge and on the hut, if it is the hamlet.
    pub decks: Vec<SoftGround>,
    pub forecast: Forecast,
    /// The player first.
    pub people: Vec<Character>,
    pub ball: Option<Ball>,
    pub driver: Driver,
    pub shovel: Shovel,
    /// Whether the camera and the others follow the truck.
    pub driving: bool,
    seconds: f64,
}

/// The meshes of a world.
pub struct Props {
    guest: Option<(MeshId, Guest)>,
    /// By [`Build`].
    builds: [MeshId; 3],
    ball: MeshId,
    /// The truck and its plough, and the shovel empty and full.
    truck: [MeshId; 2],
    shovel: [MeshId; 2],
    scenery: Scenery,
    pub buildings: Buildings,
}

impl Props {
    pub fn new(ground: &SoftGround, guest: Option<Guest>, stage: &mut Stage) -> Props {
        Props {
            guest: guest.map(|guest| (stage.add(&guest.model.mesh), guest)),
            builds: [walker::mesh(), walker::skier(), fox::mesh()].map(|mesh| stage.add(&mesh)),
            ball: stage.add(&shapes::sphere(ball::RADIUS)),
            truck: [truck::mesh(), tools::plough()].map(|mesh| stage.add(&mesh)),
            shovel: [false, true].map(|is_full| stage.add(&tools::shovel(is_full))),
            scenery: Scenery::new(ground, stage),
            buildings: Buildings::new(stage),
        }
    }
}

impl World {
    pub fn new((ground, decks): (SoftGround, Vec<SoftGround>)) -> World {
        let cast = [
            (Build::Walker, [0.0, 0.0], [0.75, 0.05, 0.03]),
            (Build::Skier, [-1.7, 1.2], [0.02, 0.2, 0.7]),
            (Build::Fox, [-3.0, -0.8], [1.0; 3]),
            (Build::Walker, [-5.0, 4.0], [0.03, 0.4, 0.2]),
        ];
        let person = |(build, place, tint): (_, [f64; 2], [f32; 3])| {
            Character::new(Grounds(&ground, &[]), build, (START + DVec2::from(place)).extend(0.0).xzy(), tint.into())
        };
        World {
            people: cast.map(person).into(),
            ball: Some(Ball::new([START.x - 3.5, START.y + 6.0])),
            driver: Driver::new(&ground, START + DVec2::new(2.8, 3.5)),
            shovel: Shovel::default(),
            ground,
            decks,
            forecast: Forecast::Clear,
            driving: false,
            seconds: 0.0,
        }
    }

    /// The position and heading of whichever the player is moving.
    pub fn player(&self) -> (DVec3, f32) {
        let (truck, body) = (&self.driver, self.people[0].body);
        if self.driving { (truck.position(), truck.heading()) } else { (body.position, body.heading) }
    }

    pub fn grounds(&self) -> Grounds<'_> {
        Grounds(&self.ground, &self.decks)
    }

    /// The velocity of one who follows the player's trail, if there is any near.
    pub fn hunt(&self, who: usize) -> Option<Vec2> {
        let nose = self.people[who].body.position;
        let ground = self.grounds().under(nose);
        let scent = |radius| ground.freshest_trace(Place::precise(nose.xz()), radius, |maker| maker == 0);
        let way = |trace: Trace| (DVec2::from(trace.place().to_array()) - nose.xz()).as_vec2();
        // Where the trail breaks off, it casts about for the rest.
        let way = SCENTS.into_iter().filter_map(scent).map(way).find(|way| way.length() > 0.3)?;
        let gap = nose.distance(self.people[0].body.position) - SHYNESS;
        Some(way.normalize_or_zero() * (gap as f32).clamp(0.0, if gap > 8.0 { RUN } else { 1.2 * WALK }))
    }

    /// A winding direction for wanderer `who`: roughly the player's, or back to the player from afar.
    fn wander(&self, who: usize, from: DVec3) -> Vec2 {
        let (player, heading) = self.player();
        let whim = Vec2::from_angle(heading + 1.3 * swell([self.seconds as f32 / 2.6, 0.5], who as u64)).yx();
        let home = (player - from).as_vec3().xz();
        let truck = (from - self.driver.position()).as_vec3().xz();
        let clear = truck * (3.6 - truck.length()).max(0.0);
        (whim + clear + home * (home.length() - 5.0).max(0.0) / 30.0).normalize_or(Vec2::Y)
    }

    /// Moves everything on, with the fox on the player's trail and the others wandering.
    pub fn step(&mut self, controls: Controls, dt: f32) -> Result<()> {
        let wish = |who: usize| {
            let position = self.people[who].body.position;
            let speed = if position.distance(self.player().0) > 22.0 { RUN } else { WALK * (1.06 - 0.03 * who as f32) };
            let elbow_room = self.people.iter().map(|other| (position - other.body.position).as_vec3().xz());
            let elbow_room: Vec2 = elbow_room.map(|apart| apart * (1.5 - apart.length()).max(0.0)).sum();
            let hunt = (self.people[who].build == Build::Fox && !self.driving).then(|| self.hunt(who)).flatten();
            hunt.unwrap_or_else(|| (self.wander(who, position) + 3.0 * elbow_room).normalize_or_zero() * speed)
        };
        self.direct(controls, &Vec::from_iter((1..self.people.len()).map(wish)), dt)
    }

    /// Moves everything on, with the others at these velocities.
    pub fn direct(&mut self, controls: Controls, others: &[Vec2], dt: f32) -> Result<()> {
        self.seconds += f64::from(dt);
        let height = floor(&self.ground, self.player().0.xz(), None);
        self.forecast.keep(&mut self.ground, height as f32)?;
        self.ground.advance(dt)?;
        for deck in &mut self.decks {
            deck.set_weather(self.ground.weather().flood(0.0))?;
            deck.advance(dt)?;
        }
        let grounds = Grounds(&self.ground, &self.decks);
        self.people[0].step(grounds, controls.walk, controls.jump, dt);
        for (person, &velocity) in self.people[1..].iter_mut().zip(others) {
            person.step(grounds, velocity, false, dt);
        }
        self.driver.step(&mut self.ground, controls.pedals, dt)?;
        self.shovel.step(dt);
        let wind = self.ball.as_ref().map_or(Vec2::ZERO, |ball| self.wander(11, ball.position) * 1.75);
        self.ball.iter_mut().try_for_each(|ball| ball.step(&mut self.ground, wind, &self.people, dt))
    }

    /// Stains the ground with a splash, and drops round it.
    pub fn splash(&mut self, place: DVec2, colour: [u8; 4]) -> Result<()> {
        let mut random = Rng::with_seed(self.seconds.to_bits());
        let blot = Brush::explosion(22).rotated(between(&mut random, 0.0, 6.0))?;
        self.ground.stain(&blot, Place::precise(place), colour)?;
        for _ in 0..28 {
            let offset = Vec2::from_angle(between(&mut random, 0.0, 6.3)) * between(&mut random, 0.45, 0.85).powi(2);
            self.ground.stain(&Brush::circle(random.u32(..3)), Place::precise(place + offset.as_dvec2()), colour)?;
        }
        Ok(())
    }

    /// What feet and tyres throw up in `seconds`.
    pub fn kicks(&self, seconds: f32) -> impl Iterator<Item = Kick> {
        let feet = self.people.iter().filter_map(move |person| person.kick(self.grounds(), seconds));
        feet.chain(self.driver.kicks(seconds))
    }

    /// All that moves, and the scenery too if there is a shot to see it in.
    pub fn figures(&self, props: &Props, shot: Option<&Shot>) -> Vec<Figure> {
        let walking = |(id, person): (usize, &Character)| Figure {
            maker: Some(person.maker(id)),
            posture: Posture::Joints(person.palette(self.grounds())),
            tint: person.tint,
            prints: Prints::Planted,
            load: Some(person.build.load()),
            ..Figure::still(props.builds[person.build as usize], person.body.position)
        };
        let mut figures = Vec::from_iter(self.people.iter().enumerate().map(walking));
        if let Some((mesh, guest)) = &props.guest {
            let (player, figure) = (&self.people[0], &mut figures[0]);
            (figure.mesh, figure.posture) = (*mesh, guest.posture(player, self.seconds));
            (figure.rotation, figure.scale) = (Quat::from_rotation_y(player.body.heading), guest.scale);
            figure.tint = Vec3::ONE;
        }
        figures.extend(self.driver.figures(&self.ground, props.truck, Vec3::new(0.8, 0.27, 0.015)));
        let body = self.people[0].body;
        let soil =
            self.ground.soil(Place::precise(body.position.xz())).map_or([u8::MAX; 3], |soil| soil.untouched_colour());
        let soil = Vec3::from(soil.map(|byte| (f32::from(byte) / 255.0).powf(2.2)));
        figures.extend(self.shovel.figure(props.shovel, body.position, body.heading, soil));
        figures.extend(self.ball.iter().map(|ball| Figure {
            tint: Vec3::new(0.85, 0.16, 0.02),
            rotation: ball.rotation,
            ..Figure::still(props.ball, ball.position)
        }));
        figures.extend(shot.into_iter().flat_map(|shot| props.scenery.figures(&self.ground, shot)));
        figures.extend(props.buildings.figures().filter(|_| shot.is_some() && !self.decks.is_empty()));
        figures
    }
}

/// A camera that circles a point.
#[derive(Clone, Copy)]
pub struct Orbit {
    /// It looks along (sin, 0, cos) of this, and down by the pitch.
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
}

impl Orbit {
    pub fn shot(&self, ground: &SoftGround, subject: DVec3) -> Shot {
        let target = subject.with_y(subject.y.midpoint(floor(ground, subject.xz(), None).max(subject.y - 1.0)) + 0.7);
        let back = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch) * Vec3::Z * self.distance;
        let eye = target - back.as_dvec3();
        let lowest = floor(ground, eye.xz(), None).max(ground.water_level().unwrap_or(f32::MIN).into()) + 0.35;
        Shot { eye: eye.with_y(eye.y.max(lowest)), target }
    }
}
