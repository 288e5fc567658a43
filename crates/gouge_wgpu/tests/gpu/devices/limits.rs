//! Devices with less than wgpu's default limits.

use gouge::{Brush, SoftGround};
use gouge_harness::Gpu;
use gouge_wgpu::Error;
use wgpu::Limits;

use super::games::*;

/// Every limit that bears on ordinary render and compute passes, and a way to set each by name.
macro_rules! limits {
    ($($limit:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($limit)),*];

        fn with(mut limits: Limits, name: &str, value: u64) -> Limits {
            match name {
                $(stringify!($limit) => limits.$limit = value as _,)*
                _ => panic!("`{name}` is not a limit"),
            }
            limits
        }
    };
}

limits! {
    max_texture_dimension_1d max_texture_dimension_2d max_texture_dimension_3d max_texture_array_layers
    max_bind_groups max_bindings_per_bind_group max_dynamic_uniform_buffers_per_pipeline_layout
    max_dynamic_storage_buffers_per_pipeline_layout max_sampled_textures_per_shader_stage max_samplers_per_shader_stage
    max_storage_buffers_per_shader_stage max_storage_textures_per_shader_stage max_uniform_buffers_per_shader_stage
    max_uniform_buffer_binding_size max_storage_buffer_binding_size max_buffer_size max_vertex_buffers
    max_vertex_attributes max_vertex_buffer_array_stride max_inter_stage_shader_variables max_color_attachments
    max_color_attachment_bytes_per_sample max_compute_workgroup_storage_size max_compute_invocations_per_workgroup
    max_compute_workgroup_size_x max_compute_workgroup_size_y max_compute_workgroup_size_z
    max_compute_workgroups_per_dimension
}

fn open(limits: Limits) -> Gpu {
    crate::gpu_with(limits, wgpu::Features::empty())
}

/// The limit that a game is refused for, and how much of it is asked for.
fn lacking<G: Game>(limits: Limits) -> Option<(&'static str, u64)> {
    match G::play(&open(limits), plain()) {
        Ok(_) => None,
        Err(Error::TooLarge { what, found, .. }) => Some((what, found)),
        Err(Error::NeedsCompute { .. }) => Some(("compute", 1)),
        Err(error) => panic!("no limit is named: {error}"),
    }
}

/// Starts from a device that has nothing, and raises only the limits that errors name, until it draws
/// what a default device does. Each of those, lowered on a default device, is then named by itself.
fn errors_lead_to_the_least_device<G: Game>() {
    let mut least = NAMES.iter().fold(Limits::default(), |limits, name| with(limits, name, 0));
    // With none at all, the errors name compute, and pixel terrain is drawn from textures.
    least.max_storage_buffers_per_shader_stage = 1;
    // The test's own picture.
    (least.max_texture_dimension_2d, least.max_texture_array_layers) = (SIDE, 1);
    let mut raised = std::collections::BTreeMap::new();
    while let Some((name, needed)) = lacking::<G>(least.clone()) {
        assert!(raised.insert(name, needed) < Some(needed), "{name} was already {needed}");
        least = with(least, name, needed);
    }
    // The test's own pass.
    (least.max_color_attachments, least.max_color_attachment_bytes_per_sample) = (1, 8);
    // With room for fewer pages, pixel terrain is drawn less sharply.
    least.max_storage_buffer_binding_size = least.max_storage_buffer_binding_size.max(1 << 17);
    least.max_buffer_size = least.max_buffer_size.max(1 << 17);
    let pictures = [&open(least), crate::gpu()].map(|gpu| G::play(gpu, plain()).unwrap().0.picture(gpu));
    assert!(pictures[0].iter().zip(&pictures[1]).all(|(a, b)| a.abs_diff(*b) <= 2));
    for (name, needed) in raised {
        assert_eq!(lacking::<G>(with(Limits::default(), name, needed - 1)).map(|(named, _)| named), Some(name));
    }
}

#[test]
fn pixel_terrain_names_each_limit_that_it_lacks() {
    errors_lead_to_the_least_device::<Pixels>();
}

#[test]
fn pixel_particles_name_each_limit_that_they_lack() {
    errors_lead_to_the_least_device::<Sparks>();
}

#[test]
fn ground_names_each_limit_that_it_lacks() {
    errors_lead_to_the_least_device::<Ground>();
}

#[test]
fn ground_particles_name_each_limit_that_they_lack() {
    errors_lead_to_the_least_device::<Flurry>();
}

#[test]
fn downlevel_and_webgl2_limits_draw_pixel_terrain_alone() {
    let lacks = |limits: Limits| {
        [lacking::<Pixels>, lacking::<Sparks>, lacking::<HostedPixels>, lacking::<Ground>, lacking::<HostedGround>]
            .map(|lacking| lacking(limits.clone()))
    };
    let (six, compute) = (Some(("max_storage_buffers_per_shader_stage", 6)), Some(("compute", 1)));
    assert_eq!(lacks(Limits::downlevel_defaults()), [None, six, six, six, six]);
    assert_eq!(lacks(Limits::downlevel_webgl2_defaults()), [None, compute, compute, compute, compute]);

    let enough = Limits { max_storage_buffers_per_shader_stage: 6, ..Limits::downlevel_defaults() };
    assert_eq!(lacks(enough), [None; 5]);
}

#[test]
fn a_refused_renderer_draws_nothing_and_says_why_in_every_frame() {
    let gpu = open(Limits { max_storage_buffers_per_shader_stage: 1, ..Limits::downlevel_defaults() });
    let mut terrain = Pixels::world();
    let mut game = Pixels::new(&gpu, plain(), &terrain).unwrap();
    for _ in 0..2 {
        let message = game.frame(&gpu, encoder(&gpu), &mut terrain).unwrap_err().to_string();
        assert_eq!(message, "max_storage_buffers_per_shader_stage: 2 needed, but the limit is 1");
        assert!(game.picture(&gpu).iter().all(|&byte| byte == 0));
    }
}

#[test]
fn a_coarse_alignment_is_named() {
    let coarse = Limits { min_uniform_buffer_offset_alignment: 512, ..Default::default() };
    for lacking in [lacking::<Pixels>, lacking::<Ground>] {
        assert_eq!(lacking(coarse.clone()), Some(("min_uniform_buffer_offset_alignment", 512)));
    }
}

#[test]
fn the_largest_options_shrink_to_a_small_device() {
    let gpu = open(Limits { max_texture_dimension_2d: 256, max_buffer_size: (3 << 20) + 2, ..Default::default() });
    // Far more pages of stains than the table of so few prints has entries.
    let mut ground = SoftGround::new([20.0, 20.0]).unwrap();
    for tile in 0..144 {
        ground
            .stain(&Brush::circle(90), [tile % 12, tile / 12].map(|v| 1.28 * v as f32 + 0.5), [150, 0, 0, 255])
            .unwrap();
    }
    let largest = options().budget(u64::MAX).capture_side(u32::MAX).detail(f32::MAX).trail_distance(f32::MAX);
    let mut game = Ground::with(&gpu, plain(), largest, &ground).unwrap();
    game.frame(&gpu, encoder(&gpu), &mut ground).unwrap();
    assert!(game.picture(&gpu).chunks(4).any(|pixel| pixel[0] / 2 > pixel[1]), "the stain under the eye is not drawn");
}
