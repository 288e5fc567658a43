//! Drawing the ground. Every patch is the same grid, which `ground.gdshaderinc` displaces by the patch's layer of a
//! texture array. Godot cannot update a part of a texture, but it can update a layer.

use godot::classes::image::Format;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::MultimeshTransformFormat;
use godot::classes::{ArrayMesh, Image, RenderingServer, Shader, ShaderMaterial, Texture2DArray};
use godot::obj::IndexEnum;
use godot::prelude::*;
use gouge::{Rect, SoftGround, Soil};
use half::f16;
use half::slice::HalfFloatSliceExt;

use super::patches::{Patch, Patches, Plan};
use super::samples::Samples;
use super::vector;
use crate::pictures::image;

/// The cells along a side of a layer. `ground.gdshaderinc` has this too.
const CELLS: u32 = 64;
/// The grid is half as fine as the layer, which lights it.
const QUADS: i32 = 32;
/// In texels from one sample to the next. Farther off, a rim is narrower than a sample or two.
const WIDEST_WITH_RIMS: u32 = 2;
/// The share of a patch's side that its skirt hangs down, to hide the cracks beside a coarser patch.
const SKIRT: f32 = 0.15;

/// What all the patches share.
#[derive(PartialEq, Clone)]
pub struct Scene {
    pub scenario: Rid,
    pub transform: Transform3D,
    pub is_visible: bool,
    pub layers: u32,
    pub material: Option<Gd<ShaderMaterial>>,
}

pub struct Surface {
    // The order is that of dropping: instances go before what they use.
    patches: Patches<Drawn>,
    spare: Vec<Instance>,
    layer_count: usize,
    layers: Gd<Texture2DArray>,
    grid: Gd<ArrayMesh>,
    built_in: Gd<ShaderMaterial>,
    scene: Option<Scene>,
}

struct Drawn {
    instance: Instance,
    /// With a border, for the slopes.
    heights: Samples,
    depths: Samples,
}

impl Surface {
    pub fn new() -> Surface {
        // The addon's folder may be anywhere, so the library carries its own copy of both files.
        let (code, include) =
            (include_str!("../../addon/ground.gdshader"), include_str!("../../addon/ground.gdshaderinc"));
        let (mut shader, mut built_in) = (Shader::new_gd(), ShaderMaterial::new_gd());
        shader.set_code(&code.replace("#include \"res://addons/gouge/ground.gdshaderinc\"", include));
        built_in.set_shader(&shader);
        let (patches, layers) = (Patches::default(), Texture2DArray::new_gd());
        Surface { patches, spare: Vec::new(), layer_count: 0, layers, grid: grid(), built_in, scene: None }
    }

    pub fn update(&mut self, ground: &SoftGround, focus: [f32; 2], detail: f32, urgent: &[Rect], scene: &Scene) {
        let leaves = Plan { cells: CELLS, finest_spacing: 1, detail, focus }.leaves(ground.bounds());
        if leaves.len() > self.layer_count {
            // With room to spare, since the count varies as the focus moves.
            self.start_over((leaves.len() * 5 / 4).next_multiple_of(64));
        }
        self.show(ground, scene);

        let (gone, due) = self.patches.follow(ground, &leaves, urgent);
        for Drawn { instance, .. } in gone {
            RenderingServer::singleton().instance_set_visible(instance.instance, false);
            self.spare.push(instance);
        }
        for (patch, parts) in due {
            let Drawn { instance, heights, depths } = self.patches.get_or_make(patch, || Drawn {
                instance: self.spare.pop().expect("there is a layer for each leaf"),
                heights: Samples::new(ground, patch, 1),
                depths: Samples::new(ground, patch, 0),
            });
            heights.read_heights(ground, &parts, WIDEST_WITH_RIMS);
            depths.read_depths(ground, &parts);
            let (layer, range) = layer(heights, depths, patch.spacing as f32 * ground.texel());
            self.layers.update_layer(&layer, instance.layer);
            instance.cover(ground, patch, range);
            instance.show(scene);
        }
    }

    fn start_over(&mut self, layer_count: usize) {
        let blank = Image::create_empty(CELLS as i32 + 1, CELLS as i32 + 1, false, Format::RGBAH).expect("it is small");
        self.layers.create_from_images(&std::iter::repeat_n(blank, layer_count).collect());
        self.spare = (0..layer_count as i32).map(|layer| Instance::new(layer, self.grid.get_rid())).collect();
        (self.patches, self.layer_count, self.scene) = (Patches::default(), layer_count, None);
    }

    pub fn show(&mut self, ground: &SoftGround, scene: &Scene) {
        if self.scene.as_ref() == Some(scene) {
            return;
        }
        self.scene = Some(scene.clone());
        self.patches.values().for_each(|drawn| drawn.instance.show(scene));

        let material = scene.material.as_ref().unwrap_or(&self.built_in);
        self.grid.surface_set_material(0, material);
        let soil = ground.soil(ground.texel_middle([0, 0])).unwrap_or(Soil::SNOW);
        let colour = |[r, g, b]: [u8; 3]| Color::from_rgba8(r, g, b, 255).to_variant();
        let parameters = [
            ("gouge_layers", self.layers.get_rid().to_variant()),
            ("gouge_untouched_color", colour(soil.untouched_colour())),
            ("gouge_pressed_color", colour(soil.pressed_colour())),
        ];
        for (name, value) in parameters {
            // Past the material itself, which would save them with the scene.
            RenderingServer::singleton().material_set_param(material.get_rid(), name, &value);
        }
    }
}

/// A unit square, and round it a skirt whose y is below zero.
fn grid() -> Gd<ArrayMesh> {
    let (steps, row_length) = (-1..=QUADS + 1, QUADS + 3);
    let points = steps.clone().flat_map(|row| steps.clone().map(move |column| [column, row])).map(|step| {
        let within = step.map(|step| step.clamp(0, QUADS));
        let [x, z] = within.map(|step| step as f32 / QUADS as f32);
        Vector3::new(x, if within == step { 0.0 } else { -SKIRT }, z)
    });
    let corners = (0..row_length - 1).flat_map(|row| (0..row_length - 1).map(move |column| row * row_length + column));
    let indices =
        corners.flat_map(|corner| [0, 1, row_length, 1, row_length + 1, row_length].map(|step| corner + step));

    let points = PackedVector3Array::from_iter(points);
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    arrays.set(ArrayType::VERTEX.to_index(), &points.to_variant());
    arrays.set(ArrayType::NORMAL.to_index(), &PackedVector3Array::from(vec![Vector3::UP; points.len()]).to_variant());
    arrays.set(ArrayType::INDEX.to_index(), &PackedInt32Array::from_iter(indices).to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh
}

/// A patch's height over its lowest point, its slopes along x and z, and the depth of its prints; and the range of its
/// heights. Half floats are exact enough for that, and unlike whole ones can be filtered on every device.
fn layer(heights: &Samples, depths: &Samples, cell_metres: f32) -> (Gd<Image>, [f32; 2]) {
    const SIDE: usize = CELLS as usize + 1;
    let ([low, high], per_two_cells) = (heights.range(), 0.5 / cell_metres);
    // Each row has the border's sample at both ends.
    let rows = Vec::from_iter((-1..=SIDE as i32).map(|z| heights.run::<{ SIDE + 2 }>(-1, z)));
    let mut values = Vec::with_capacity(SIDE * SIDE);
    for (z, [before, row, after]) in rows.array_windows().enumerate() {
        let depths = depths.run::<SIDE>(0, z as i32);
        values.extend((1..=SIDE).map(|x| {
            let (slope_x, slope_z) =
                ((row[x + 1] - row[x - 1]) * per_two_cells, (after[x] - before[x]) * per_two_cells);
            [row[x] - low, slope_x, slope_z, depths[x - 1]]
        }));
    }
    let values = values.as_flattened();
    let mut halves = vec![f16::ZERO; values.len()];
    halves.convert_from_f32_slice(values);
    let bytes = Vec::from_iter(halves.iter().map(|half| half.to_le_bytes()));
    (image([CELLS + 1; 2], Format::RGBAH, &bytes.as_flattened().into()), [low, high])
}

/// A multimesh of one, because its custom data tells the shader its layer in all three of Godot's renderers.
struct Instance {
    layer: i32,
    multimesh: Rid,
    instance: Rid,
    /// From the unit square to the node.
    place: Transform3D,
}

impl Instance {
    fn new(layer: i32, grid: Rid) -> Instance {
        let mut server = RenderingServer::singleton();
        let (multimesh, instance) = (server.multimesh_create(), server.instance_create());
        server
            .multimesh_allocate_data_ex(multimesh, 1, MultimeshTransformFormat::TRANSFORM_3D)
            .custom_data_format(true)
            .done();
        server.multimesh_set_mesh(multimesh, grid);
        server.multimesh_instance_set_transform(multimesh, 0, Transform3D::IDENTITY);
        server.instance_set_base(instance, multimesh);
        Instance { layer, multimesh, instance, place: Transform3D::IDENTITY }
    }

    fn cover(&mut self, ground: &SoftGround, patch: Patch, [low, high]: [f32; 2]) {
        let side = patch.side() as f32 * ground.texel();
        let [x, z] = ground.texel_middle(patch.corner).to_array().map(|metres| metres as f32);
        self.place = Transform3D::new(Basis::from_scale(Vector3::splat(side)), Vector3::new(x, low, z));
        // The shader folds away what would hang over the level's far edges.
        let far = vector(ground.origin());
        let [share_x, share_z] =
            [far.x + ground.size()[0] - x, far.z + ground.size()[1] - z].map(|left| (left / side).min(1.0));

        let mut server = RenderingServer::singleton();
        server.multimesh_instance_set_custom_data(
            self.multimesh,
            0,
            Color::from_rgba(self.layer as f32, share_x, share_z, 0.0),
        );
        let bounds = Aabb::new(Vector3::new(0.0, -SKIRT, 0.0), Vector3::new(1.0, SKIRT + (high - low) / side, 1.0));
        server.instance_set_custom_aabb(self.instance, bounds);
    }

    fn show(&self, scene: &Scene) {
        let mut server = RenderingServer::singleton();
        server.instance_set_scenario(self.instance, scene.scenario);
        server.instance_set_transform(self.instance, scene.transform * self.place);
        server.instance_set_layer_mask(self.instance, scene.layers);
        server.instance_set_visible(self.instance, scene.is_visible);
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
        RenderingServer::singleton().free_rid(self.multimesh);
    }
}
