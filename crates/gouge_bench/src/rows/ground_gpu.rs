//! Soft ground on the GPU. Times are for one frame.

use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use gouge::{Presser, Shape, SoftGround, Soil, samples};
use gouge_harness::{Canvas, artwork};
use gouge_wgpu::{GroundOptions, GroundView};

use crate::bench::Bench;
use crate::classic::SnowMap;
use crate::depth;
use crate::figure::{Figure, Timing};
use crate::game::{FORMAT, Game, SCREEN, third_person};
use crate::timer::Sampler;
use crate::walkers::{Boots, WALKERS, check_prints, crowd};

pub fn update(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let timer = bench.timer()?;
    let boots = Boots::new(&timer.gpu);
    let hills = |side| SoftGround::builder([side; 2]).heights(samples::hill_heights()).depths(samples::hill_depths());
    let ours = |side, soil| update_ours(timer, &boots, hills(side).soil(soil).build()?);
    let classic = update_classic(timer, &boots, &samples::hills())?;
    let (small, large) = (ours(1024.0, Soil::SNOW)?, ours(8192.0, Soil::SNOW)?);
    let (plain, sand) = (update_ours(timer, &boots, hills(1024.0).build()?)?, ours(1024.0, Soil::SAND)?);
    Ok(vec![
        Figure::new(name, small).beside("classic", classic),
        Figure::new(format!("{name}_8km"), large).beside("1 km", small),
        Figure::new(format!("{name}_plain"), plain).beside("snow", small),
        Figure::new(format!("{name}_sand"), sand).beside("snow", small),
    ])
}

fn update_classic(timer: &Sampler, boots: &Boots, ground: &SoftGround) -> Result<Timing> {
    let (map, mut soles) = (SnowMap::new(&timer.gpu, ground), Vec::new());
    let timing = timer.measure(|frame| {
        let walkers = crowd(ground, WALKERS, frame)?;
        soles.extend(walkers.iter().map(|walker| walker.planted));
        map.capture(&timer.gpu, boots, &walkers);
        timer.sample(|encoder| {
            map.update(encoder);
            Ok(())
        })
    })?;
    check_prints(ground, &soles, map.depths(&timer.gpu)).context("classic")?;
    Ok(timing)
}

fn update_ours(timer: &Sampler, boots: &Boots, ground: SoftGround) -> Result<Timing> {
    let (mut game, mut soles) = (Game::new(&timer.gpu, ground, GroundOptions::default())?, Vec::new());
    let timing = timer.measure(|frame| {
        let walkers = crowd(&game.ground, WALKERS, frame)?;
        soles.extend(walkers.iter().map(|walker| walker.planted));
        game.renderer.set_foci(walkers.chunks(2).map(|pair| pair[0].feet.midpoint(pair[1].feet).to_array()))?;
        game.capture(boots, &walkers)?;
        timer.sample(|encoder| game.prepare(encoder, &[third_person(walkers[8].feet)]))
    })?;
    game.settle(&[])?;
    check_prints(&game.ground, &soles, |place| game.ground.depth(place.to_array()))?;
    Ok(timing)
}

/// Eight lines of footprints and eight winding ruts, from behind the camera to 100 m ahead of it.
fn tread(ground: &mut SoftGround, feet: Vec3) -> Result<()> {
    for lane in 0..16 {
        let walked = lane % 2 == 0;
        let (shape, radius) = if walked { (Shape::cuboid([0.06, 0.2, 0.15]), 0.2) } else { (Shape::sphere(0.3), 0.3) };
        let mut presser = Presser::new(shape);
        for step in -8..143 {
            let (z, aside) = (0.7 * step as f32, if walked { 0.24 * (step & 1) as f32 } else { 0.0 });
            let at = feet.xz() + Vec2::new((lane - 8) as f32 * (1.0 + 0.02 * z) + (0.2 * z).sin() + aside, z);
            let bare = ground.bare_height(at.to_array()).context("a trail left the level")?;
            if walked {
                presser.teleport();
            }
            presser.press(ground, [at.x, bare + radius + 0.03, at.y])?;
        }
    }
    Ok(())
}

/// The share of the pixels that differ.
fn changed(before: &[u8], after: &[u8]) -> f64 {
    before.chunks(4).zip(after.chunks(4)).filter(|(a, b)| a != b).count() as f64 / (before.len() / 4) as f64
}

pub fn draw(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let timer = bench.timer()?;
    let (gpu, mut game) = (&timer.gpu, Game::new(&timer.gpu, samples::hills(), GroundOptions::default())?);
    let feet = Vec3::new(512.0, game.ground.height([512.0, 512.0]).context("the hills have no middle")?, 512.0);
    let (camera, canvas) = (third_person(feet), Canvas::new(&gpu.device, SCREEN, FORMAT));
    let (colour, depths) = (canvas.texture.create_view(&Default::default()), depth::target(&gpu.device, SCREEN));
    let time = |game: &mut Game, lit: bool| {
        timer.measure(|_| {
            timer.sample(|encoder| {
                game.prepare(encoder, &[camera])?;
                let mut pass = depth::pass(encoder, &depths, lit.then_some(&colour));
                if lit {
                    game.renderer.render(&mut pass)
                } else {
                    game.renderer.render_depth(&mut pass, 0)
                }
                Ok(())
            })
        })
    };
    game.renderer.set_foci([feet.to_array()])?;
    game.settle(&[camera])?;
    gpu.submit(|encoder| game.renderer.render(&mut depth::pass(encoder, &depths, Some(&colour))));
    let untrodden = gpu.read_texture(&canvas.texture);

    tread(&mut game.ground, feet)?;
    game.settle(&[camera])?;
    let plain = Figure::new(name, time(&mut game, true)?).counting("triangles", game.renderer.triangles(0));
    let (picture, lit_depths) = (gpu.read_texture(&canvas.texture), gpu.read_texture(depths.texture()));
    ensure!(picture[picture.len() / 2..].chunks(4).all(|pixel| pixel[3] > 0), "the ground has holes");
    ensure!(changed(&untrodden, &picture) > 0.05, "the trails are not in view");

    let depth_only = Figure::new("ground_depth", time(&mut game, false)?);
    ensure!(lit_depths == gpu.read_texture(depths.texture()), "the two passes give different depths");

    game.ground.set_soil_textures(0, &artwork::powder(), &artwork::packed_snow())?;
    game.ground.set_bare_texture(&artwork::cobbles())?;
    game.settle(&[camera])?;
    let textured = Figure::new(format!("{name}_textured"), time(&mut game, true)?);
    ensure!(changed(&picture, &gpu.read_texture(&canvas.texture)) > 0.2, "the textures do not show");
    game.ground.remove_textures();

    // The sun is where the default light has it, and its map covers 40 m about the focus.
    let sun = Mat4::orthographic_rh(-20.0, 20.0, -20.0, 20.0, 0.0, 200.0)
        * Mat4::look_at_rh(feet + Vec3::new(-75.0, 36.0, -55.0), feet, Vec3::Y);
    let map = depth::target(&gpu.device, [2048; 2]);
    game.settle(&[camera, GroundView::shadow(sun.to_cols_array_2d())])?;
    gpu.submit(|encoder| game.renderer.render_depth(&mut depth::pass(encoder, &map, None), 1));
    game.renderer.set_shadow_map(&map, sun.to_cols_array_2d())?;
    let shadowed = Figure::new(format!("{name}_shadowed"), time(&mut game, true)?);
    ensure!(changed(&picture, &gpu.read_texture(&canvas.texture)) > 0.001, "no shadow fell");
    Ok(vec![plain, textured, shadowed, depth_only])
}
