//! Asking the drawn surface, among the ruts of `ground_press`'s sixteen wheels.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3, Vec3Swizzles};
use gouge::{Place, Point, Press, Rect, Shape, SoftGround, Soil, samples};

use super::ground_press::{FRAMES, RADIUS, WHEELS, WIDTH, hub};
use crate::bench::Bench;
use crate::figure::Figure;
use crate::timer::{clock, repeat};

/// Where a wheel asks, in metres ahead of its hub and to the side: all over its contact patch.
const AHEAD: [f64; 4] = [-0.15, -0.05, 0.05, 0.15];
const ASIDE: [f64; 2] = [-0.1, 0.1];
/// The samples along a side of `ground_read`'s square.
const READ_SIDE: u32 = 128;

pub fn hills_of(soil: Soil) -> Result<SoftGround> {
    let plan = SoftGround::builder(samples::hills().size());
    Ok(plan.heights(samples::hill_heights()).depths(samples::hill_depths()).soil(soil).build()?)
}

/// What all the wheels do in one frame.
#[derive(Default)]
struct Frame {
    presses: Vec<Press>,
    places: Vec<Place>,
}

impl Frame {
    fn all(ground: &SoftGround) -> Result<Vec<Frame>> {
        let shape = Shape::wheel(RADIUS, WIDTH);
        let frame = |index: usize| {
            let mut frame = Frame::default();
            for wheel in 0..WHEELS {
                let (from, to) = (hub(ground, wheel, index)?.1, hub(ground, wheel, index + 1)?.1);
                frame.presses.push(Press::new(&shape, to).swept_from(from));
                let [from, to] = [from, to].map(|pose| DVec3::from(pose.position().to_array()).xz());
                let heading = (to - from).normalize();
                let offsets = AHEAD.into_iter().flat_map(|ahead| ASIDE.map(|aside| DVec2::new(ahead, aside)));
                frame.places.extend(offsets.map(|offset| Place::precise(to + heading.rotate(offset))));
            }
            Ok(frame)
        };
        (0..FRAMES).map(frame).collect()
    }

    fn press(&self, ground: &mut SoftGround) -> Result<()> {
        Ok(self.presses.iter().try_for_each(|press| ground.apply(press))?)
    }

    fn ask<'a>(&'a self, ground: &'a SoftGround) -> impl Iterator<Item = (Option<f32>, Option<[f32; 3]>)> + 'a {
        self.places.iter().map(|&place| (ground.height(place), ground.normal(place)))
    }
}

/// A frame's queries beside its presses, and then single calls on the ruts that those leave.
pub fn wheels(_: &Bench, name: &str) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for (soil, suffix) in [(Soil::SNOW, ""), (Soil::SAND, "_sand")] {
        let mut ground = hills_of(soil)?;
        let frames = Frame::all(&ground)?;
        let [queries, presses] = repeat(|check| {
            ground.clear();
            let (mut queries, mut presses) = (0.0, 0.0);
            for frame in &frames {
                let (pressed, time) = clock(|| frame.press(&mut ground));
                pressed?;
                presses += time;
                queries += clock(|| frame.ask(&ground).for_each(|answer| _ = black_box(answer))).1;
                ensure!(!check || frame.ask(&ground).eq(frame.ask(&ground.clone())), "a kept answer is stale");
            }
            Ok([queries, presses].map(|time| time / FRAMES as f64))
        })?;
        figures.push(Figure::new(format!("{name}{suffix}"), queries).beside("the presses", presses));

        let places: Vec<Place> = frames.iter().step_by(4).flat_map(|frame| frame.places.iter().copied()).collect();
        figures.extend(single_calls(&ground, &places, suffix)?);
    }
    Ok(figures)
}

/// The mean nanoseconds of a call.
fn each<T: Copy, R>(inputs: &[T], call: impl Fn(T) -> R) -> f64 {
    clock(|| inputs.iter().for_each(|&input| _ = black_box(call(input)))).1 / inputs.len() as f64
}

fn single_calls(ground: &SoftGround, places: &[Place], suffix: &str) -> Result<Vec<Figure>> {
    let down = |origin: Point| ground.ray_cast(origin, [0.0, -1.0, 0.0], 1.0);
    let mut origins = Vec::new();
    for &place in places {
        let ([x, z], height) = (place.to_array(), ground.height(place).context("a wheel left the level")?);
        let origin = Point::precise([x, f64::from(height) + 0.5, z]);
        ensure!(down(origin).is_some_and(|hit| (hit.distance() - 0.5).abs() < 1e-4), "a ray misses the height");
        ensure!(ground.depth(place) > Some(0.0), "a place is not in a rut");
        origins.push(origin);
    }
    let calls: [(&str, &dyn Fn() -> f64); 3] = [
        ("height", &|| each(places, |place| ground.height(place))),
        ("normal", &|| each(places, |place| ground.normal(place))),
        ("ray_down", &|| each(&origins, down)),
    ];
    let figure = |(call, time): (&str, &dyn Fn() -> f64)| {
        let [ours, yardstick] = repeat(|_| Ok([time(), each(places, |place| ground.untouched_height(place))]))?;
        Ok(Figure::new(format!("ground_{call}{suffix}"), ours).beside("untouched_height", yardstick))
    };
    calls.into_iter().map(figure).collect()
}

/// A square of heights in sand, where the ruts lie closest. Times are for one texel.
pub fn read(_: &Bench, name: &str) -> Result<Vec<Figure>> {
    let mut ground = hills_of(Soil::SAND)?;
    let frames = Frame::all(&ground)?;
    frames.iter().try_for_each(|frame| frame.press(&mut ground))?;
    let middle = frames[4].places[0].to_array().map(|metres| (metres / f64::from(ground.texel())) as i32);
    let square = Rect::new(middle.map(|texel| texel - READ_SIDE as i32 / 2), [READ_SIDE; 2]);
    let along = |axis: usize| square.min()[axis]..square.max()[axis];
    let places: Vec<Place> =
        along(1).flat_map(|z| along(0).map(move |x| [x, z])).map(|at| ground.texel_middle(at)).collect();
    ensure!(8 * places.iter().filter(|&&at| ground.depth(at) > Some(0.0)).count() > places.len(), "too few ruts");

    let mut heights = vec![0.0; places.len()];
    let mut figure = |suffix: &str, is_cold: bool| {
        let [ours, yardstick] = repeat(|check| {
            // A clone has derived nothing yet.
            let clone = ground.clone();
            let reader = if is_cold { &clone } else { &ground };
            let (result, time) = clock(|| reader.read_heights(square, 1, &mut heights));
            result?;
            let is_equal = || places.iter().zip(&heights).all(|(&place, &height)| ground.height(place) == Some(height));
            ensure!(!check || is_equal(), "a height differs from the single query's");
            Ok([time / places.len() as f64, each(&places, |place| ground.untouched_height(place))])
        })?;
        anyhow::Ok(Figure::new(format!("{name}{suffix}"), ours).beside("untouched_height", yardstick))
    };
    Ok(vec![figure("", true)?, figure("_warm", false)?])
}
