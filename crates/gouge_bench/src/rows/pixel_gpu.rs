//! Pixel terrain on the GPU. Times are for one frame.

use anyhow::{Result, ensure};
use gouge::{Brush, Camera, Cursor, PixelTerrain, Rect};
use gouge_harness::{Canvas, Gpu, read_solidity};
use gouge_wgpu::{PixelRenderer, wgpu};

use super::world::{LARGE, SMALL, World};
use crate::bench::Bench;
use crate::classic::{self, Arrays, ExplosionMap};
use crate::figure::{Figure, Timing};
use crate::game::{FORMAT, SCREEN};
use crate::level::{Level, SOLID, colours, moved, places};
use crate::timer::{Sample, Sampler};

const BLASTS: usize = 10;
const BLAST_SIDE: u32 = 64;

/// A renderer that follows one terrain through one camera.
pub struct Viewer<'a> {
    gpu: &'a Gpu,
    pub renderer: PixelRenderer,
    cursor: Cursor,
    pub camera: Camera,
}

impl Viewer<'_> {
    pub fn new(gpu: &Gpu, centre: [i32; 2], zoom: f32) -> Viewer<'_> {
        let camera = Camera::new(SCREEN).with_centre(centre.map(|v| v as f32)).with_zoom(zoom);
        Viewer { gpu, renderer: PixelRenderer::new(&gpu.device, FORMAT), cursor: Cursor::new(), camera }
    }

    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, terrain: &PixelTerrain) -> Result<()> {
        let changes = terrain.changes(&mut self.cursor);
        Ok(self.renderer.prepare(&self.gpu.device, &self.gpu.queue, encoder, changes, &self.camera)?)
    }

    fn catch_up(&mut self, terrain: &PixelTerrain) -> Result<()> {
        self.gpu.submit(|encoder| self.prepare(encoder, terrain))
    }
}

/// One frame's blasts: each is in view and centred on destructible land, so that all of them cost.
fn blasts(region: &Level, frame: u64) -> Result<Vec<[i32; 2]>> {
    let view = Rect::new(SCREEN.map(|side| (SMALL - side) as i32 / 2), SCREEN);
    let solid = |image: &gouge::Image, at: [i32; 2]| image.pixel(at.map(|v| v as u32)).is_some_and(|p| p[3] >= SOLID);
    let on_land = |&at: &[i32; 2]| solid(&region.land, at) && !solid(&region.indestructible, at);
    let blasts: Vec<_> = places(view, frame).take(1 << 20).filter(on_land).take(BLASTS).collect();
    ensure!(blasts.len() == BLASTS, "the level has too little destructible land in view");
    Ok(blasts)
}

pub fn update(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let (timer, region) = (bench.timer()?, bench.level.square(SMALL)?);
    let (classic, expected) = update_classic(timer, &region)?;
    let mut small = update_ours(timer, &region, SMALL, &expected)?;
    let mut large = update_ours(timer, &region, LARGE, &expected)?;
    let [small, large] = timer.measure_in_turns(|frame| {
        let ((small, sent), (large, sent_too)) = (small(frame)?, large(frame)?);
        ensure!(sent == sent_too, "the levels uploaded {sent} and {sent_too} bytes");
        Ok([small, large])
    })?;
    Ok(vec![
        Figure::new(name, small).beside("classic", classic),
        Figure::new(format!("{name}_{LARGE}"), large).beside("2048x2048", small),
    ])
}

/// The times, and the land after frame 0.
fn update_classic(timer: &Sampler, region: &Level) -> Result<(Timing, Vec<u8>)> {
    let (gpu, mask) = (&timer.gpu, classic::mask(&Brush::explosion(BLAST_SIDE), BLAST_SIDE)?);
    let (map, mut expected) = (ExplosionMap::new(gpu, region, &mask), Vec::new());
    let timing = timer.measure(|frame| {
        let (blasts, mut arrays) = (blasts(region, frame)?, Arrays::new(region));
        map.restore(gpu, region);
        let sample = timer.sample(|encoder| {
            std::hint::black_box(blasts.iter().map(|&at| arrays.carve(&mask, at)).sum::<u64>());
            map.carve(encoder, &blasts);
            Ok(())
        })?;
        if frame == 0 {
            expected = gpu.read_texture(&map.land);
            ensure!(expected == arrays.land(), "the classic CPU and GPU copies differ");
        }
        Ok(sample)
    })?;
    Ok((timing, expected))
}

/// Plays one frame, and gives its times and the bytes that it uploaded.
fn update_ours(
    timer: &Sampler,
    region: &Level,
    side: u32,
    expected: &[u8],
) -> Result<impl FnMut(u64) -> Result<(Sample, u64)>> {
    let (World { mut terrain, region: rect }, brush) = (World::new(region, side)?, Brush::explosion(BLAST_SIDE));
    let origin = rect.min();
    let mut viewer = Viewer::new(&timer.gpu, moved(origin, [SMALL as i32 / 2; 2]), 1.0);
    Ok(move |frame| {
        let blasts = blasts(region, frame)?;
        viewer.catch_up(&terrain)?;
        let sample = timer.sample(|encoder| {
            for &at in &blasts {
                std::hint::black_box(terrain.carve(&brush, moved(at, origin)));
            }
            viewer.prepare(encoder, &terrain)
        })?;
        if frame == 0 {
            ensure!(colours(&terrain, rect)? == expected, "the pixels differ from the classic method's");
            let (solidity, [left, top]) =
                (read_solidity(&timer.gpu, &viewer.renderer, terrain.size()), origin.map(|v| v as usize));
            let rows = solidity.chunks(side as usize).skip(top).take(SMALL as usize);
            let ours = rows.flat_map(|row| &row[left..][..SMALL as usize]).map(|&kind| kind != 0);
            ensure!(ours.eq(expected.chunks(4).map(|p| p[3] >= SOLID)), "the two methods' GPU copies differ");
        }
        for at in blasts {
            let crater = Rect::new(moved(at, [-(BLAST_SIDE as i32) / 2; 2]), [BLAST_SIDE; 2]);
            region.excerpt(crater)?.lay(&mut terrain, origin);
        }
        Ok((sample, viewer.renderer.uploaded()))
    })
}

pub fn draw(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let (timer, terrain) = (bench.timer()?, bench.level.terrain()?);
    let canvas = Canvas::new(&timer.gpu.device, SCREEN, FORMAT);
    let figure = |zoom: f32| {
        let mut viewer = Viewer::new(&timer.gpu, terrain.size().map(|side| side as i32 / 2), zoom);
        viewer.catch_up(&terrain)?;
        let timing = timer.measure(|frame| {
            let sample = timer.sample(|encoder| {
                viewer.prepare(encoder, &terrain)?;
                viewer.renderer.render(&mut canvas.pass(encoder, wgpu::Color::BLACK));
                Ok(())
            })?;
            if frame == 0 && zoom == 1.0 {
                check_picture(&timer.gpu.read_texture(&canvas.texture), &terrain, &viewer.camera)?;
            }
            Ok(sample)
        })?;
        Ok(Figure::new(if zoom == 1.0 { name.to_owned() } else { format!("{name}_zoom_{zoom}") }, timing))
    };
    [1.0, 2.0, 0.6].into_iter().map(figure).collect()
}

/// Translucent land is left out, because the GPU may blend it in linear light.
fn check_picture(picture: &[u8], terrain: &PixelTerrain, camera: &Camera) -> Result<()> {
    for (index, drawn) in (0..).zip(picture.chunks(4)) {
        let at = camera.at([index % SCREEN[0] as i32, index / SCREEN[0] as i32]).pixel();
        let due = terrain.composite(at);
        let opaque = due[3] == 255 && matches!(terrain.colour(at)[3], 0 | 255);
        let close = drawn.iter().zip(due).all(|(a, b)| a.abs_diff(b) <= 1);
        ensure!(close || !opaque, "pixel {at:?} is drawn as {drawn:?}, and should be {due:?}");
    }
    Ok(())
}
