//! Queries, movers and projectiles.

use gouge::{Hit, Layer, Material};
use wasm_bindgen::prelude::*;

use crate::answer::{Address, Answer, answer};
use crate::level::Terrain;

#[wasm_bindgen]
pub struct Filter(pub(crate) gouge::Filter);

#[wasm_bindgen]
impl Filter {
    #[wasm_bindgen(constructor)]
    pub fn new(
        indestructible: Option<bool>,
        only: Option<Vec<u8>>,
        without: &[u8],
        fluids: bool,
        falling: bool,
    ) -> Filter {
        let layer = indestructible.map(|is| if is { Layer::Indestructible } else { Layer::Destructible });
        let filter = layer.into_iter().fold(gouge::Filter::ALL, gouge::Filter::layer);
        let is_left_out = |id: &u8| without.contains(id) || only.as_ref().is_some_and(|only| !only.contains(id));
        let filter = (0..=u8::MAX).filter(is_left_out).map(Material::new).fold(filter, gouge::Filter::without);
        let filter = if fluids { filter.with_fluids() } else { filter };
        Filter(if falling { filter } else { filter.without_falling() })
    }
}

#[wasm_bindgen]
pub struct Collider(gouge::Collider);

#[wasm_bindgen]
impl Collider {
    pub fn point() -> Collider {
        Collider(gouge::Collider::point())
    }

    pub fn circle(radius: f32) -> Collider {
        Collider(gouge::Collider::circle(radius))
    }

    pub fn rectangle(width: f32, height: f32) -> Collider {
        Collider(gouge::Collider::rectangle([width, height]))
    }

    pub fn capsule(x0: f32, y0: f32, x1: f32, y1: f32, radius: f32) -> Collider {
        Collider(gouge::Collider::capsule([x0, y0], [x1, y1], radius))
    }
}

fn write_hit(answer: &mut Answer, hit: Hit) -> &mut Answer {
    answer.numbers([hit.time(), hit.distance()]).numbers(hit.position()).numbers(hit.point()).numbers(hit.normal());
    answer.numbers(hit.pixel()).numbers([hit.material().id()]).numbers([hit.layer() == Layer::Indestructible])
}

#[wasm_bindgen]
impl Terrain {
    pub fn count(&self, filter: &Filter, collider: &Collider, x: f32, y: f32) -> u32 {
        self.0.query_with(filter.0).count(collider.0, [x, y]) as u32
    }

    pub fn overlaps(&self, filter: &Filter, collider: &Collider, x: f32, y: f32) -> bool {
        self.0.query_with(filter.0).overlaps(collider.0, [x, y])
    }

    pub fn ray_cast(&self, filter: &Filter, x: f32, y: f32, dx: f32, dy: f32, distance: f32) -> Address {
        answer(|answer| _ = answer.list(self.0.query_with(filter.0).ray_cast([x, y], [dx, dy], distance), write_hit))
    }

    pub fn sweep(&self, filter: &Filter, collider: &Collider, x0: f32, y0: f32, x1: f32, y1: f32) -> Address {
        answer(|answer| _ = answer.list(self.0.query_with(filter.0).sweep(collider.0, [x0, y0], [x1, y1]), write_hit))
    }

    pub fn line_of_sight(&self, filter: &Filter, x0: f32, y0: f32, x1: f32, y1: f32) -> bool {
        self.0.query_with(filter.0).line_of_sight([x0, y0], [x1, y1])
    }

    pub fn normal(&self, filter: &Filter, x: f32, y: f32, radius: f32) -> Address {
        answer(|answer| _ = answer.numbers(self.0.query_with(filter.0).normal([x, y], radius)))
    }

    pub fn ground_below(&self, filter: &Filter, x: f32, y: f32, distance: f32) -> Address {
        answer(|answer| _ = answer.points(self.0.query_with(filter.0).ground_below([x, y], distance)))
    }

    pub fn nearest_free(&self, filter: &Filter, collider: &Collider, x: f32, y: f32, distance: f32) -> Address {
        answer(|answer| _ = answer.points(self.0.query_with(filter.0).nearest_free(collider.0, [x, y], distance)))
    }

    pub fn spawn_places(&self, filter: &Filter, width: f32, height: f32, count: usize, seed: u32) -> Address {
        let query = self.0.query_with(filter.0);
        answer(|answer| _ = answer.points(query.spawn_places([width, height], seed.into()).take(count)))
    }

    pub fn immersion(&self, collider: &Collider, x: f32, y: f32) -> Address {
        answer(|answer| {
            answer.list(self.0.query().immersion(collider.0, [x, y]), |answer, part| {
                answer.numbers([part.material.id().into(), part.pixels as u32]);
                answer.numbers([part.share, part.depth]).numbers(part.centre)
            });
        })
    }
}

#[wasm_bindgen]
pub struct Mover(gouge::Mover);

#[wasm_bindgen]
impl Mover {
    #[wasm_bindgen(constructor)]
    pub fn new(
        width: f32,
        height: f32,
        step_up: Option<f32>,
        max_slope: Option<f32>,
        snap: Option<f32>,
        unstick: Option<f32>,
    ) -> Mover {
        let mover = step_up.into_iter().fold(gouge::Mover::new([width, height]), gouge::Mover::step_up);
        let mover = max_slope.into_iter().fold(mover, gouge::Mover::max_slope);
        Mover(unstick.into_iter().fold(snap.into_iter().fold(mover, gouge::Mover::snap), gouge::Mover::unstick))
    }

    pub fn step(&self, terrain: &Terrain, filter: &Filter, x: f32, y: f32, vx: f32, vy: f32, seconds: f32) -> Address {
        let moved = self.0.step(terrain.0.query_with(filter.0), [x, y], [vx, vy], seconds);
        answer(|answer| {
            answer.numbers(moved.position()).numbers(moved.velocity());
            answer.numbers([moved.on_ground(), moved.hit_wall(), moved.is_buried()]);
            answer.material(moved.ground_material()).points(moved.ground_normal());
        })
    }
}

#[wasm_bindgen]
pub struct Projectile(gouge::Projectile);

#[wasm_bindgen]
impl Projectile {
    #[wasm_bindgen(constructor)]
    pub fn new(radius: f32, bounce: f32, friction: f32, rest_speed: Option<f32>) -> Projectile {
        let ball = gouge::Projectile::new(radius).bounce(bounce).friction(friction);
        Projectile(rest_speed.into_iter().fold(ball, gouge::Projectile::rest_speed))
    }

    pub fn step(&self, terrain: &Terrain, filter: &Filter, x: f32, y: f32, vx: f32, vy: f32, seconds: f32) -> Address {
        let flight = self.0.step(terrain.0.query_with(filter.0), [x, y], [vx, vy], seconds);
        answer(|answer| {
            answer.numbers(flight.position()).numbers(flight.velocity()).numbers([flight.is_resting()]);
            answer.list(flight.hit(), write_hit);
        })
    }
}
