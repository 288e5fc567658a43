//! The tour's visit to the hamlet. One walker wades to the hut with the fox on his trail, while another crosses the bridge.

use anyhow::Result;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use gouge::Weather;

use super::character::{Build, Character, WALK};
use super::driver::Driver;
use super::hamlet;
use super::setting::{Forecast, Material, START};
use super::world::{BLOOD, Controls, Props, World};
use crate::footing::floor;
use crate::stage::{Shot, Stage};

const DT: f32 = 1.0 / 30.0;
const FRAMES: u32 = 270;
/// The way to the hut, from the start.
const ROUTE: [[f64; 2]; 4] = [[-1.2, -9.0], [-3.4, -6.0], [-4.8, -3.2], [-3.4, -0.6]];

/// A file, the eye and what it looks at, from the lane at the start, and whether it is dusk.
pub struct View(pub &'static str, pub [f64; 3], pub [f64; 3], pub bool);

pub const VIEWS: [View; 4] = [
    View("hamlet.png", [-2.2, 2.0, -9.8], [-2.6, 1.3, 2.0], false),
    View("hamlet-trail.png", [-2.7, 1.7, -7.2], [-4.3, 0.7, -3.4], false),
    View("hamlet-bridge.png", [4.5, 6.2, 9.5], [-0.5, 3.0, 14.0], false),
    View("hamlet-dusk.png", [-1.6, 1.9, -5.6], [-4.9, 1.25, 1.2], true),
];

impl View {
    pub fn shot(&self, world: &World) -> Shot {
        let lane = world.ground.bare_height(START.as_vec2()).unwrap_or(0.0);
        let [eye, target] = [self.1, self.2].map(|offset| START.extend(lane.into()).xzy() + DVec3::from(offset));
        Shot { eye, target }
    }
}

/// Plays the visit, with its prints captured in one frame of every `stride`.
pub fn travel(stage: &mut Stage, props: &Props, stride: u32) -> Result<World> {
    let mut world = World::new(Material::Hamlet.lay(0.0)?);
    let route = Vec::from_iter(ROUTE.iter().map(|&place| START + DVec2::from(place)).chain([hamlet::doorstep()]));
    let lane = world.ground.bare_height(START.as_vec2()).unwrap_or(0.0);
    let [near, far] = hamlet::bridgeheads(lane.into());
    let at_ground = |place: DVec2| place.extend(floor(&world.ground, place, None)).xzy();
    let cast = [
        (Build::Walker, at_ground(route[0]), [0.75, 0.05, 0.03]),
        (Build::Fox, at_ground(route[0] + DVec2::new(1.6, -1.2)), [1.0; 3]),
        (Build::Walker, near, [0.03, 0.4, 0.2]),
    ];
    world.people =
        cast.map(|(build, position, tint)| Character::new(world.grounds(), build, position, Vec3::from(tint))).into();
    (world.ball, world.driver) = (None, Driver::new(&world.ground, START + DVec2::new(0.2, 19.0)));

    let shot = VIEWS[0].shot(&world);
    stage.clear_air();
    stage.step_among(&mut world.ground, &mut world.decks, &[], &shot, None)?;
    let mut leg = 1;
    for frame in 0..FRAMES {
        let (walker, crosser) = (world.player().0.xz(), world.people[2].body.position);
        leg += usize::from(leg + 1 < route.len() && walker.distance(route[leg]) < 0.7);
        let walk = (route[leg] - walker).as_vec2().normalize_or_zero() * 0.85 * WALK;
        let across = (far - crosser).xz().as_vec2().normalize_or_zero() * 0.6 * WALK;
        let fox = world.hunt(1).map_or(Vec2::ZERO, |velocity| velocity * f32::from(frame > 110));
        world.direct(Controls { walk, ..Controls::default() }, &[fox, across], DT)?;
        if frame.is_multiple_of(stride) {
            let figures = world.figures(props, None);
            stage.step_among(&mut world.ground, &mut world.decks, &figures, &shot, None)?;
        }
    }
    world.splash(START + DVec2::new(-3.5, -4.2), BLOOD)?;
    Ok(world)
}

/// Lets snow fill the air, but not the prints.
pub fn let_it_snow(world: &mut World, stage: &mut Stage, shot: &Shot) -> Result<()> {
    world.forecast = Forecast::Snow;
    world.ground.set_weather(Weather::CLEAR.snowfall(0.006).wind([0.6, 0.3]))?;
    for _ in 0..20 {
        stage.stir(&world.ground, [], 0.1)?;
        stage.step_among(&mut world.ground, &mut world.decks, &[], shot, None)?;
    }
    Ok(())
}
