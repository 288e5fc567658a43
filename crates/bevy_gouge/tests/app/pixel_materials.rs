//! A game's own 2D material, reading the land. Each screen is 96 pixels a side, about the world's origin.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::render::settings::WgpuSettings;
use bevy::shader::ShaderRef;
use bevy::sprite_render::Material2d;
use bevy_gouge::prelude::*;
use gouge::{Edit, Material};

use crate::screen::{Screen, limited};

const SIDE: u32 = 96;
const SHADER: Handle<Shader> = uuid_handle!("a41f7c3e-92d8-4b16-8c05-e7d3b6f01a29");
/// Ice is the material's own colour, air is black, and other land is as it is drawn.
const X_RAY: &str = "
    #import bevy_gouge::terrain::{gouge_linear_colour, gouge_material, gouge_to_pixels}
    #import bevy_sprite::mesh2d_vertex_output::VertexOutput
    @group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> ice: vec4f;
    @fragment fn fragment(in: VertexOutput) -> @location(0) vec4f {
        let pixel = vec2i(floor(gouge_to_pixels(in.world_position.xy)));
        return select(vec4(gouge_linear_colour(pixel).rgb, 1.0), ice, gouge_material(pixel) == 1);
    }";

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Sheet {
    #[uniform(0)]
    ice: LinearRgba,
}

impl Material2d for Sheet {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// A screen that this shader covers, and the entity whose terrain it reads. That is hidden, and has none yet.
pub fn covered(device: WgpuSettings, shader: &'static str) -> (Screen, Entity) {
    let mut screen =
        Screen::on(device, [SIDE; 2], |app| _ = app.add_plugins(TerrainMaterialPlugin::<Sheet>::default()));
    screen.spawn((Camera2d, screen.target(), Msaa::Off));
    let terrain = screen.spawn(Visibility::Hidden);
    let world = screen.app.world_mut();
    world.resource_mut::<Assets<Shader>>().insert(&SHADER, Shader::from_wgsl(shader, "sheet.wgsl")).unwrap();
    let material = TerrainMaterial::new(terrain, Sheet { ice: LinearRgba::BLUE });
    let material = world.add_asset::<TerrainMaterial<Sheet>>(material.readable_materials(true).readable_colours(true));
    let mesh = world.add_asset::<Mesh>(Rectangle::from_length(SIDE as f32));
    screen.spawn((Mesh2d(mesh), MeshMaterial2d(material)));
    screen.run(4);
    (screen, terrain)
}

/// The very next frame shows the CPU copy.
#[track_caller]
fn assert_reads(screen: &mut Screen, terrain: Entity) {
    let picture = screen.picture();
    let world = screen.app.world();
    let land = world.get::<Terrain>(terrain).zip(world.get::<GlobalTransform>(terrain));
    for at in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| [x, y])) {
        let point = (UVec2::from(at).as_vec2() + 0.5 - SIDE as f32 / 2.0) * vec2(1.0, -1.0);
        let due = land.map_or([0; 4], |(land, transform)| {
            let pixel = land.pixels_from_world(transform).unwrap().transform_point2(point).floor().as_ivec2();
            if land.material(pixel) == Some(Material::ICE) { [0, 0, 255, 255] } else { land.colour(pixel) }
        });
        let found = picture.pixel(at).unwrap();
        assert!((0..3).all(|i| found[i].abs_diff(due[i]) <= 1), "{at:?} is {found:?}, not {due:?}");
    }
}

#[test]
fn a_material_follows_edits_restores_moves_and_new_levels_in_their_own_frame() {
    let (mut screen, terrain) = covered(limited(default()), X_RAY);
    assert_reads(&mut screen, terrain);
    let mut step = |change: &dyn Fn(&mut EntityWorldMut)| {
        change(&mut screen.app.world_mut().entity_mut(terrain));
        assert_reads(&mut screen, terrain);
    };
    let slab = crate::pixel::slab([80, 70]);
    let start = slab.snapshot();
    step(&|entity| _ = entity.insert(slab.clone()));
    // The level was all alike, so these need a larger buffer.
    step(&|entity| {
        let mut land = entity.get_mut::<Terrain>().unwrap();
        land.apply(&Edit::convert(Brush::circle(15), [60, 60], Material::ICE));
        land.paint(&Brush::circle(12), [20, 20], [200, 30, 90]);
        land.carve(&Brush::circle(9), [64, 30]);
    });
    let turned = Transform::from_xyz(7.0, -12.0, 0.0).with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    step(&|entity| _ = entity.insert(turned.with_scale(vec3(2.0, 1.0, 1.0))));
    step(&|entity| entity.get_mut::<Terrain>().unwrap().restore(&start));
    let shades = gouge::Image::from_fn([130, 40], |[x, y]| [x as u8, 6 * y as u8, 77, 255]).unwrap();
    step(&|entity| _ = entity.insert(Terrain::new(PixelTerrain::from_image(&shades))));
    step(&|entity| _ = entity.remove::<Terrain>());
}

#[test]
fn a_changed_material_and_a_new_device_keep_reading() {
    let (mut screen, terrain) = covered(default(), X_RAY);
    screen.app.world_mut().entity_mut(terrain).insert(crate::pixel::slab([40, 40]));
    assert_reads(&mut screen, terrain);
    screen.app.world_mut().resource_mut::<Assets<TerrainMaterial<Sheet>>>().iter_mut().for_each(drop);
    assert_reads(&mut screen, terrain);
    screen.app.sub_app_mut(bevy::render::RenderApp).world_mut().run_schedule(bevy::render::RenderStartup);
    screen.run(3);
    assert_reads(&mut screen, terrain);
}
