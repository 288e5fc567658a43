//! A user's own shader, reading the land through `PixelRenderer::wgsl`.

use gouge::{Brush, Camera, Edit, Image, Layer, Material, PixelTerrain};
use gouge_harness::Canvas;
use gouge_wgpu::{Error, PixelOptions, PixelRenderer};

use super::levels::{Dice, edit, layered, noise};
use super::screen::{Picture, Screen, UNORM};

/// The pixels that are drawn beyond each side of the level.
const MARGIN: i32 = 3;
const PAINT: &str = "
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
    }
    @fragment fn fragment(@builtin(position) place: vec4f) -> @location(0) vec4f {
        return paint(vec2i(place.xy) - MARGIN);
    }";

/// Paints a WGSL expression of each `pixel`, with the bindings in group 1. It needs no compute, so any
/// device that draws can be checked.
fn paint(screen: &Screen, terrain: &PixelTerrain, expression: &str) -> Picture {
    let (gpu, renderer) = (&screen.gpu, &screen.renderer);
    let paint = format!("fn paint(pixel: vec2i) -> vec4f {{ return {expression}; }}");
    let source = format!("{}const MARGIN = {MARGIN};{PAINT}{paint}", PixelRenderer::wgsl(1));
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let bind_group_layouts = &[None, Some(renderer.bind_group_layout().unwrap())];
    let layout =
        gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
    let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&layout),
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(UNORM.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let canvas = Canvas::new(&gpu.device, terrain.size().map(|side| side + 2 * MARGIN as u32), UNORM);
    gpu.submit(|encoder| {
        let mut pass = canvas.pass(encoder, Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(1, renderer.bind_group().unwrap(), &[]);
        pass.draw(0..3, 0..1);
    });
    Picture::read(gpu, &canvas)
}

#[track_caller]
pub fn assert_reads(screen: &Screen, terrain: &PixelTerrain) {
    let layers = "vec4(f32(gouge_is_solid(pixel)), f32(gouge_is_indestructible(pixel)), 0.0, 1.0)";
    paint(screen, terrain, layers).assert_near(0, |at| match terrain.layer(at.map(|v| v - MARGIN)) {
        None => [0, 0, 0, 255],
        Some(Layer::Destructible) => [255, 0, 0, 255],
        Some(_) => [255, 255, 0, 255],
    });
}

#[test]
fn a_shader_reads_the_land_through_edits_and_new_levels() {
    let (mut screen, mut terrain, mut dice) = (Screen::new(), layered([333, 201]), Dice(12));
    assert!(matches!(screen.renderer.bind_group(), Err(Error::MissedChanges)));
    screen.follow(&terrain, &[]).unwrap();
    assert_reads(&screen, &terrain);
    (0..20).for_each(|_| edit(&mut terrain, &mut dice));
    screen.follow(&terrain, &[]).unwrap();
    assert_reads(&screen, &terrain);

    let mut other = PixelTerrain::builder().size([70, 130]).solid([9, 9, 9, 255]).build().unwrap();
    other.carve(&Brush::circle(20), [64, 64]);
    screen.follow(&other, &[]).unwrap();
    assert_reads(&screen, &other);
}

/// Materials are as the terrain has them if they are `readable`, and otherwise plain.
#[track_caller]
fn assert_materials(screen: &Screen, terrain: &PixelTerrain, readable: bool) {
    let found = "vec4f(vec4(gouge_material(pixel), -gouge_material(pixel), gouge_size() % 256)) / 255.0";
    let [width, height] = terrain.size().map(|side| side as u8);
    paint(screen, terrain, found).assert_near(0, |at| match terrain.material(at.map(|v| v - MARGIN)) {
        Some(material) => [if readable { material.id() } else { 0 }, 0, width, height],
        None => [0, 1, width, height],
    });
}

#[track_caller]
fn assert_colours(screen: &Screen, terrain: &PixelTerrain, readable: bool) {
    let due = |at: [i32; 2]| if readable { terrain.colour(at.map(|v| v - MARGIN)) } else { [0; 4] };
    paint(screen, terrain, "gouge_colour(pixel)").assert_near(0, due);
}

fn readable(materials: bool, colours: bool) -> PixelOptions {
    PixelOptions::default().readable_materials(materials).readable_colours(colours)
}

/// Edits of every kind, some of which change materials, or make whole tiles alike.
fn stir(terrain: &mut PixelTerrain, dice: &mut Dice) {
    for _ in 0..4 {
        edit(terrain, dice);
        let (at, material) = (terrain.size().map(|side| dice.below(side) as i32), Material::new(dice.below(256) as u8));
        let brush = Brush::circle(1 + dice.below(70));
        terrain.apply(&match dice.below(3) {
            0 => Edit::convert(brush, at, material),
            1 => Edit::fill(brush, at, dice.colour(255)).material(material).replace(),
            _ => Edit::erase(brush, at),
        });
    }
}

fn follows_materials_and_colours(mut screen: Screen) {
    screen.renderer.set_options(readable(true, true));
    let mut dice = Dice(13);
    let mut check = |terrain: &PixelTerrain| {
        screen.follow(terrain, &[]).unwrap();
        assert_materials(&screen, terrain, true);
        assert_colours(&screen, terrain, true);
    };
    // The second level starts with nothing varied, so its buffer has to grow.
    for mut terrain in [layered([333, 201]), PixelTerrain::builder().size([130, 270]).solid([9; 3]).build().unwrap()] {
        let start = terrain.snapshot();
        check(&terrain);
        for _ in 0..2 {
            for _ in 0..3 {
                stir(&mut terrain, &mut dice);
                check(&terrain);
            }
            terrain.restore(&start);
            check(&terrain);
        }
    }
}

#[test]
fn materials_and_colours_follow_edits_restores_and_new_levels() {
    follows_materials_and_colours(Screen::new());
}

#[test]
fn materials_and_colours_need_no_compute() {
    let limits = wgpu::Limits {
        max_storage_buffers_per_shader_stage: 2,
        max_storage_buffer_binding_size: 128 << 20,
        ..wgpu::Limits::downlevel_webgl2_defaults()
    };
    follows_materials_and_colours(Screen::on(&crate::gpu_with(limits, wgpu::Features::empty()), UNORM));
}

#[test]
fn land_that_is_not_solid_has_a_colour_and_no_material() {
    let fade = Image::from_fn([256, 4], |[x, y]| [x as u8, 255 - x as u8, 60 * y as u8, x as u8]).unwrap();
    let (terrain, mut screen) = (PixelTerrain::from_image(&fade), Screen::with(readable(true, true)));
    assert!(!terrain.is_solid([20, 1]) && terrain.colour([20, 1]) == [20, 235, 60, 20]);
    screen.follow(&terrain, &[]).unwrap();
    assert_materials(&screen, &terrain, true);
    assert_colours(&screen, &terrain, true);

    // The sRGB curve takes 128 to 0.2159, 127 to 0.2122 and 60 to 0.0452.
    let linear = paint(&screen, &terrain, "gouge_linear_colour(pixel)");
    assert_eq!(linear.at([128 + MARGIN, 1 + MARGIN]), [55, 54, 12, 128]);
}

#[test]
fn each_costs_only_while_it_is_asked_for() {
    let (mut screen, mut terrain, mut dice) = (Screen::new(), layered([333, 201]), Dice(14));
    let asked = [(false, false), (true, false), (false, true), (true, true), (false, false)];
    let memory = asked.map(|(materials, colours)| {
        stir(&mut terrain, &mut dice);
        screen.renderer.set_options(readable(materials, colours));
        screen.follow(&terrain, &[]).unwrap();
        assert_materials(&screen, &terrain, materials);
        assert_colours(&screen, &terrain, colours);
        screen.renderer.memory()
    });
    assert!(memory[0] < memory[1] && memory[1] < memory[2] && memory[4] == memory[0], "{memory:?}");
}

#[test]
fn a_carve_sends_no_material_or_colour() {
    let (mut terrain, mut screens) = (layered([333, 201]), [Screen::new(), Screen::with(readable(true, true))]);
    let mut extra = |terrain: &PixelTerrain| {
        screens.iter_mut().for_each(|screen| screen.follow(terrain, &[]).unwrap());
        screens[1].renderer.uploaded() - screens[0].renderer.uploaded()
    };
    assert!(extra(&terrain) > 15 << 14);
    assert_eq!(extra(&terrain), 0, "an idle frame");
    terrain.carve(&Brush::circle(20), [128, 128]);
    assert_eq!(extra(&terrain), 0);
    terrain.apply(&Edit::convert(Brush::circle(9), [160, 160], Material::ICE));
    assert!((4096..4200).contains(&extra(&terrain)), "one tile's materials");
}

#[test]
fn colours_that_do_not_fit_are_refused_and_the_land_is_still_drawn() {
    let limits = wgpu::Limits { max_storage_buffer_binding_size: 1 << 20, ..Default::default() };
    let mut screen = Screen::on(&crate::gpu_with(limits, wgpu::Features::empty()), UNORM);
    screen.renderer.set_options(readable(true, true));
    let (mut terrain, camera) = (PixelTerrain::from_image(&noise([640, 448], 3)), Camera::new([100, 100]));
    for x in [20, 70] {
        terrain.carve(&Brush::circle(9), [x, 50]);
        screen.draw(&terrain, camera).assert_shows(&terrain, camera);
        assert!(matches!(screen.renderer.bind_group(), Err(Error::TooLarge { limit: 0x10_0000, .. })));
    }
    terrain.apply(&Edit::convert(Brush::circle(40), [300, 300], Material::ICE));
    screen.renderer.set_options(readable(true, false));
    screen.follow(&terrain, &[]).unwrap();
    assert_materials(&screen, &terrain, true);
}
