//! Forces and moved soil, each beside a plain press of the same shapes along the same way.

use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec3, vec3};
use gouge::{Contact, Motion, Pose, Press, Shape, SoftGround, Soil};

use super::ground_press::{RADIUS, WIDTH};
use super::ground_query::hills_of;
use crate::bench::Bench;
use crate::figure::{Figure, Spread};
use crate::timer::{clock, repeat};

const SECONDS: f32 = 1.0 / 60.0;
const STEPS: usize = 120;
const START: Vec3 = vec3(500.0, 0.0, 500.0);
/// Both go aslant to the texels, at this many radians from z.
const HEADING: f32 = 0.4;
const SOILS: [(Soil, &str); 2] = [(Soil::SAND, ""), (Soil::SNOW, "_snow")];

/// A pose that is so far over the untouched top, at a place that is measured across and along the way.
fn over(ground: &SoftGround, place: Vec3) -> Result<Pose> {
    let turn = Quat::from_rotation_y(HEADING);
    let at = START + turn * place;
    let top = ground.untouched_height([at.x, at.z]).context("it left the level")?;
    Ok(Pose::new([at.x, top + at.y, at.z]).rotated(turn.to_array()))
}

fn velocity(from: Pose, to: Pose) -> [f32; 3] {
    let [from, to] = [from, to].map(|pose| pose.position().to_array());
    [0, 1, 2].map(|axis| (to[axis] - from[axis]) as f32 / SECONDS)
}

/// Four driven wheels on springs, at 54 km/h. The rear ones run in the ruts of the front ones.
pub fn truck(_: &Bench, name: &str) -> Result<Vec<Figure>> {
    const STRIDE: f32 = 0.25;
    const KILOGRAMS: f32 = 400.0;
    let shape = Shape::wheel(RADIUS, WIDTH);
    let figure = |(soil, suffix): (Soil, &str)| {
        let (mut ground, mut motions) = (hills_of(soil)?, Vec::new());
        for step in 0..STEPS {
            for [x, z] in [[-0.8, 2.7], [0.8, 2.7], [-0.8, 0.0], [0.8, 0.0]] {
                let [from, to] =
                    [step, step + 1].map(|step| over(&ground, vec3(x, RADIUS - 0.25, z + STRIDE * step as f32)));
                let (from, to) = (from?, to?);
                motions.push(Motion::new(from).velocity(velocity(from, to)).driven(250.0, 0.0));
            }
        }
        let [ours, pressing] = repeat(|check| {
            ground.clear();
            let wheel = Contact::new(shape.clone(), KILOGRAMS).suspension(30_000.0, 3000.0, 0.3);
            let (mut wheels, mut felt) = ([(); 4].map(|()| wheel.clone()), Vec::with_capacity(motions.len()));
            let (stepped, ours) = clock(|| {
                motions.iter().zip((0..4).cycle()).try_for_each(|(&motion, wheel)| {
                    wheels[wheel].step(&mut ground, motion, SECONDS).map(|now| felt.push(now))
                })
            });
            stepped?;
            let swept =
                |(from, to): (&gouge::Felt, &gouge::Felt)| Press::new(&shape, to.pose()).swept_from(from.pose());
            let presses = Vec::from_iter(felt.iter().zip(&felt[4..]).map(swept));
            ensure!(!check || felt.iter().all(gouge::Felt::is_touching), "a wheel left the ground");
            let rut = |ground: &SoftGround| {
                Vec::from_iter(felt[8..].iter().map(|felt| ground.depth(felt.pose().position().place())))
            };
            let driven = rut(&ground);
            ground.clear();
            let (pressed, pressing) = clock(|| presses.iter().try_for_each(|press| ground.apply(press)));
            pressed?;
            ensure!(!check || rut(&ground) == driven, "the ruts differ from the presses'");
            Ok([ours / STEPS as f64, pressing / (STEPS - 1) as f64])
        })?;
        Ok(Figure::new(format!("{name}{suffix}"), ours).beside("pressing them", pressing))
    };
    SOILS.into_iter().map(figure).collect()
}

/// A blade 3 m wide and 12 cm deep at 3 m/s, once it has a full heap. A step has the force, the push and the sliding.
pub fn blade(_: &Bench, name: &str) -> Result<Vec<Figure>> {
    const STRIDE: f32 = 0.05;
    /// The steps that gather the heap.
    const RUN_UP: usize = 300;
    let (shape, mut figures) = (Shape::cuboid([1.5, 0.5, 0.04]), Vec::new());
    for (soil, suffix) in SOILS {
        let level = hills_of(soil)?;
        let poses = (0..=RUN_UP + STEPS).map(|step| over(&level, vec3(0.0, 0.38, STRIDE * step as f32)));
        let poses: Vec<Pose> = poses.collect::<Result<_>>()?;
        let plough = |ground: &mut SoftGround, blade: &mut Contact, poses: &[Pose]| {
            poses.array_windows().try_for_each(|&[from, to]| {
                blade.step(ground, Motion::new(to).velocity(velocity(from, to)), SECONDS)?;
                ground.advance(SECONDS)
            })
        };
        let (mut laden, mut blade) = (level.clone(), Contact::new(shape.clone(), 4000.0).pushes());
        plough(&mut laden, &mut blade, &poses[..=RUN_UP])?;
        let mut ground = laden.clone();
        let [ours, pressing] = repeat(|_| {
            ground.restore(&laden);
            let (ploughed, ours) = clock(|| plough(&mut ground, &mut blade.clone(), &poses[RUN_UP..]));
            let mut plain = level.clone();
            let press = |&[from, to]: &[Pose; 2]| plain.apply(&Press::new(&shape, to).swept_from(from));
            let mut timed = poses[RUN_UP..].array_windows();
            let (pressed, pressing) = clock(|| timed.try_for_each(press));
            ploughed.and(pressed)?;
            Ok([ours, pressing].map(|time| time / STEPS as f64))
        })?;
        figures.push(Figure::new(format!("{name}{suffix}"), ours).beside("pressing it", pressing));

        let steps = (0..100_000).take_while(|_| ground.advance(SECONDS).is_ok() && ground.is_sliding()).count();
        ensure!(!ground.is_sliding(), "the banks never came to rest");
        let texels = (24_500..26_500).flat_map(|z| (24_500..26_000).map(move |x| [x, z]));
        let units = texels
            .filter_map(|texel| ground.moved(ground.texel_middle(texel)))
            .map(|metres| (metres * 1e4).round() as i64);
        ensure!(units.sum::<i64>() == 0, "soil was lost");
        let still =
            Spread::of((0..21).map(|_| clock(|| (0..1000).try_for_each(|_| ground.advance(SECONDS))).1 / 1000.0));
        figures.push(Figure::new(format!("{name}{suffix}_still"), still).counting("after_steps", steps as u64));
    }
    Ok(figures)
}
