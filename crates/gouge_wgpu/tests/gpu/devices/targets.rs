//! Every format and sample count, held against WebGPU's table of what each format can do.

use gouge_harness::{Gpu, texture};
use gouge_wgpu::{Error, GroundParticles, ParticleOptions, Target};
use wgpu::TextureFormat::{self, *};
use wgpu::{Features, TextureFormatFeatureFlags, TextureSampleType, TextureUsages};

use super::games::*;

/// All but the compressed ones, for which two stand.
#[rustfmt::skip]
const FORMATS: &[TextureFormat] = &[
    R8Unorm, R8Snorm, R8Uint, R8Sint, R16Uint, R16Sint, R16Unorm, R16Snorm, R16Float, Rg8Unorm, Rg8Snorm, Rg8Uint,
    Rg8Sint, R32Uint, R32Sint, R32Float, Rg16Uint, Rg16Sint, Rg16Unorm, Rg16Snorm, Rg16Float, Rgba8Unorm,
    Rgba8UnormSrgb, Rgba8Snorm, Rgba8Uint, Rgba8Sint, Bgra8Unorm, Bgra8UnormSrgb, Rgb9e5Ufloat, Rgb10a2Uint,
    Rgb10a2Unorm, Rg11b10Ufloat, R64Uint, Rg32Uint, Rg32Sint, Rg32Float, Rgba16Uint, Rgba16Sint, Rgba16Unorm,
    Rgba16Snorm, Rgba16Float, Rgba32Uint, Rgba32Sint, Rgba32Float, Stencil8, Depth16Unorm, Depth24Plus,
    Depth24PlusStencil8, Depth32Float, Depth32FloatStencil8, NV12, P010, Bc1RgbaUnorm, Etc2Rgb8Unorm,
];

/// A pass's colour format, depth format and sample count.
#[derive(Clone, Copy, Debug)]
struct Pass(TextureFormat, Option<TextureFormat>, u32);

impl Pass {
    fn all() -> impl Iterator<Item = Pass> {
        let colours = FORMATS.iter().map(|&format| Pass(format, None, 1));
        let depths = FORMATS.iter().filter(|format| format.is_depth_stencil_format()).chain(&[R32Float]);
        let samples = [0, 2, 3, 4, 8, 64, u32::MAX].map(|samples| Pass(Rgba8Unorm, Some(Depth32Float), samples));
        colours.chain(depths.map(|&format| Pass(Rgba8Unorm, Some(format), 1))).chain(samples)
    }

    fn target(self) -> Target {
        let target = Target::new(self.0).reversed_depth().samples(self.2);
        self.1.map_or(target, |depth| target.depth(depth))
    }

    /// Whether a device with no optional feature draws floats into it, with or without blending and a depth test.
    fn is_guaranteed(self, blends: bool, tests_depth: bool) -> bool {
        let table = |format: TextureFormat| format.guaranteed_format_features(Features::empty());
        let attaches = |format: TextureFormat| {
            format.required_features().is_empty()
                && table(format).allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT)
        };
        let floats = self.0.has_color_aspect()
            && matches!(self.0.sample_type(None, None), Some(TextureSampleType::Float { .. }));
        let suits = |depth: TextureFormat| depth.has_depth_aspect() || depth.has_stencil_aspect() && !tests_depth;
        attaches(self.0)
            && floats
            && (!blends || table(self.0).flags.contains(TextureFormatFeatureFlags::BLENDABLE))
            && self.1.is_none_or(|depth| attaches(depth) && suits(depth))
            && table(self.0).flags.sample_count_supported(self.2)
    }

    fn draw(self, gpu: &Gpu, render: impl FnOnce(&mut wgpu::RenderPass)) {
        let attachment = |format| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: self.2,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let (view, depth) = (&attachment(self.0), self.1.map(attachment));
        let colour =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let depth = depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: view.texture().format().has_depth_aspect().then(Default::default),
            stencil_ops: None,
        });
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: depth,
            ..Default::default()
        };
        gpu.submit(|encoder| render(&mut encoder.begin_render_pass(&descriptor)));
    }

    #[track_caller]
    fn assert_refused(self, error: Error) {
        assert!(matches!(error, Error::Refused { .. }), "{self:?}: {error}");
        assert!(error.to_string().contains(&format!("{:?}", self.0)), "{self:?}: {error}");
    }

    fn check<G: Game>(self, works: bool) {
        match G::play(crate::gpu(), self.target()) {
            Ok((game, _)) if works => self.draw(crate::gpu(), |pass| game.render(pass)),
            Err(error) if !works => self.assert_refused(error),
            other => panic!("{self:?}: {:?}", other.err()),
        }
    }
}

/// Ground takes seconds to make, so it gets one of each kind of pass.
const KINDS: [Pass; 8] = [
    Pass(Rgba32Float, Some(Depth16Unorm), 1),
    Pass(R16Float, Some(Depth24PlusStencil8), 4),
    Pass(Rgba32Float, None, 4),
    Pass(Rgba8Uint, None, 1),
    Pass(Rg11b10Ufloat, None, 1),
    Pass(Depth32Float, None, 1),
    Pass(Rgba8Unorm, Some(Stencil8), 1),
    Pass(Rgba8Unorm, None, 0),
];

#[test]
fn pixel_terrain_draws_into_every_target_that_blends_and_names_the_rest() {
    Pass::all().for_each(|pass| pass.check::<Pixels>(pass.is_guaranteed(true, false)));
}

#[test]
fn pixel_particles_and_hosted_terrain_do_the_same() {
    for pass in KINDS {
        pass.check::<Sparks>(pass.is_guaranteed(true, false));
        pass.check::<HostedPixels>(pass.is_guaranteed(true, true));
    }
}

#[test]
fn ground_draws_into_targets_that_do_not_blend_and_its_particles_do_not() {
    let (gpu, mut ground) = (crate::gpu(), Flurry::world());
    for pass in KINDS {
        let mut game = Ground::new(gpu, pass.target(), &ground).unwrap();
        let prepared = game.frame(gpu, encoder(gpu), &mut ground);
        assert_eq!(prepared.is_ok(), pass.is_guaranteed(false, true), "{pass:?}: {prepared:?}");
        match prepared {
            Ok(()) => pass.draw(gpu, |drawing| game.render(drawing)),
            Err(error) => {
                pass.assert_refused(error);
                assert!(game.picture(gpu).iter().all(|&byte| byte == 0));
            }
        }
        let particles = GroundParticles::new(&gpu.device, pass.target(), ParticleOptions::default(), &game.0);
        assert_eq!(particles.is_ok(), pass.is_guaranteed(true, true), "{pass:?}");
        particles.err().into_iter().for_each(|error| pass.assert_refused(error));
    }
}

#[test]
fn a_device_with_more_features_is_taken_at_its_word() {
    let formats = FORMATS.iter().fold(Features::empty(), |all, format| all | format.required_features());
    let gpu = crate::gpu_with(Default::default(), formats | Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
    for pass in Pass::all().filter(|pass| !pass.is_guaranteed(true, false)) {
        match Pixels::play(&gpu, pass.target()) {
            Ok((game, _)) => pass.draw(&gpu, |drawing| game.render(drawing)),
            Err(error) => pass.assert_refused(error),
        }
    }
    let blends =
        gpu.adapter.get_texture_format_features(Rgba32Float).flags.contains(TextureFormatFeatureFlags::BLENDABLE);
    assert_eq!(Pixels::play(&gpu, Rgba32Float.into()).is_ok(), blends);
}

#[test]
fn every_float_format_is_given_linear_light() {
    let gpu = crate::gpu();
    let canvas = gouge_harness::Canvas::new(&gpu.device, [SIDE; 2], Rg16Float);
    let (game, _) = Pixels::play(gpu, Rg16Float.into()).unwrap();
    gpu.submit(|encoder| game.render(&mut canvas.pass(encoder, wgpu::Color::BLACK)));
    let texel = gpu.read_texture(&canvas.texture);
    let green = half::f16::from_le_bytes([texel[2], texel[3]]).to_f32();
    assert!((green - 0.1878).abs() < 1e-3, "sRGB's 120 became {green}");
}

#[test]
fn a_shadow_map_or_format_that_is_not_depth_is_refused() {
    let (gpu, mut ground) = (crate::gpu(), Flurry::world());
    let mut game = Ground::with(gpu, plain(), options().shadow_format(R32Float), &ground).unwrap();
    let error = game.frame(gpu, encoder(gpu), &mut ground).unwrap_err();
    assert!(matches!(error, Error::Refused { what, .. } if what.contains("shadow format")), "{error}");

    let (sampled, drawn) = (TextureUsages::TEXTURE_BINDING, TextureUsages::RENDER_ATTACHMENT);
    let mut game = Ground::new(gpu, plain(), &ground).unwrap();
    for (format, usage) in [(Rgba8Unorm, sampled), (Depth24PlusStencil8, sampled), (Depth32Float, drawn)] {
        let map = texture(&gpu.device, "shadows", [8, 8], format, usage);
        game.0.set_shadow_map(&map, glam::Mat4::IDENTITY.to_cols_array_2d()).unwrap();
        let error = game.frame(gpu, encoder(gpu), &mut ground).unwrap_err();
        assert!(matches!(error, Error::Refused { what: "the shadow map", .. }), "{error}");
        assert_eq!(game.0.triangles(0), 0);
    }
    // The packets were taken all the while.
    game.0.remove_shadow_map();
    game.frame(gpu, encoder(gpu), &mut ground).unwrap();
    assert!(game.picture(gpu).iter().all(|&byte| byte > 0));
}
