//! A game's own shader that reads the land: a swinging lamp casts shadows, glass tints its light, and
//! lava glows. The left mouse button digs.

use bevy::asset::uuid_handle;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendComponent, BlendFactor, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey};
use bevy_gouge::gouge::{Edit, Material};
use bevy_gouge::prelude::*;

const SHADER: Handle<Shader> = uuid_handle!("3c1e8f27-64b9-4d05-a7f2-5b80d9c4e613");
const GLASS: Material = Material::new(16);
const LAVA: Material = Material::new(17);

#[derive(Asset, AsBindGroup, Clone, Default, TypePath)]
struct Lamp {
    #[uniform(0)]
    place: Vec4,
}

impl Material2d for Lamp {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    /// The light multiplies whatever lies behind it.
    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let multiply = BlendComponent { src_factor: BlendFactor::Dst, ..BlendComponent::REPLACE };
        for target in pipeline.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.blend = Some(BlendState { color: multiply, alpha: multiply });
        }
        Ok(())
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GougePlugin, TerrainMaterialPlugin::<Lamp>::default()))
        .add_systems(Startup, setup)
        .add_systems(Update, (swing, dig))
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, mut shaders: ResMut<Assets<Shader>>) -> Result {
    shaders.insert(&SHADER, Shader::from_wgsl(include_str!("lamp.wgsl"), "lamp.wgsl"))?;
    let mut land = Terrain::new(bevy_gouge::gouge::samples::caves());
    land.apply(&Edit::erase(Brush::circle(190), [1024, 1000]));
    land.fill(&Brush::circle(16), [1010, 1100], [130, 120, 110]);
    land.apply(&Edit::fill(Brush::circle(26), [930, 1020], [255, 70, 70]).material(GLASS));
    land.apply(&Edit::fill(Brush::rectangle([24, 70]), [1120, 980], [70, 150, 255]).material(GLASS));
    land.apply(&Edit::fill(Brush::rectangle([220, 40]), [1024, 1175], [255, 120, 20]).material(LAVA));
    let terrain = commands.spawn(land).id();

    // The light is a sheet in front of the whole level.
    let light = TerrainMaterial::new(terrain, Lamp::default()).readable_materials(true).readable_colours(true);
    let sheet = assets.add(Rectangle::from_length(2048.0).into());
    commands.spawn((Mesh2d(sheet), MeshMaterial2d(assets.add(light)), Transform::from_xyz(0.0, 0.0, 1.0)));
    commands.spawn(Camera2d);
    Ok(())
}

fn swing(time: Res<Time>, mut lamps: ResMut<Assets<TerrainMaterial<Lamp>>>) {
    for (_, lamp) in lamps.iter_mut() {
        lamp.place = vec4(50.0 * time.elapsed_secs().sin(), 44.0, 0.0, 0.0);
    }
}

fn dig(mut deform: Deform, mouse: Res<ButtonInput<MouseButton>>, window: Single<&Window>) {
    if let Some(cursor) = window.cursor_position().filter(|_| mouse.pressed(MouseButton::Left)) {
        deform.carve(Brush::circle(24), Spot::Viewport(cursor));
    }
}
