//! Reads an animation.

use anyhow::{Context, Result, bail, ensure};
use glam::Vec4;
use gltf::accessor::{DataType, Dimensions};
use gltf::animation::{Interpolation, util::ReadOutputs};

use super::geometry::{FLOAT, widen};
use crate::model::buffers::Buffers;
use crate::model::rig::{Channel, Clip, Property};

pub fn read_clip(animation: &gltf::Animation, buffers: &Buffers) -> Result<Clip> {
    use DataType::{F32, I8, I16, U8, U16};
    use gltf::animation::Property as Target;
    let mut clip = Clip { name: animation.name().map(Into::into), seconds: 0.0, channels: Vec::new() };
    for channel in animation.channels() {
        let (sampler, reader) = (channel.sampler(), channel.reader(|buffer| buffers.get(buffer)));
        buffers.check(Some(sampler.input()), &[Dimensions::Scalar], FLOAT)?;
        let times: Vec<_> = reader.read_inputs().context("an animation has no times")?.collect();
        ensure!(times.is_sorted() && times.iter().all(|time| time.is_finite()), "an animation's times are disordered");
        clip.seconds = times.iter().copied().fold(clip.seconds, f32::max);
        match channel.target().property() {
            Target::MorphTargetWeights => continue,
            Target::Rotation => buffers.check(Some(sampler.output()), &[Dimensions::Vec4], &[F32, I8, I16, U8, U16])?,
            _ => buffers.check(Some(sampler.output()), &[Dimensions::Vec3], FLOAT)?,
        }
        let (property, values): (_, Vec<_>) = match reader.read_outputs() {
            Some(ReadOutputs::Translations(values)) => (Property::Translation, values.map(widen).collect()),
            Some(ReadOutputs::Rotations(values)) => (Property::Rotation, values.into_f32().map(Vec4::from).collect()),
            Some(ReadOutputs::Scales(values)) => (Property::Scale, values.map(widen).collect()),
            _ => bail!("an animation has no values"),
        };
        let interpolation = sampler.interpolation();
        let each = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        ensure!(values.len() == each * times.len(), "an animation's values do not match its times");
        ensure!(values.iter().all(|value| value.is_finite()), "an animation's value is not finite");
        clip.channels.push(Channel { node: channel.target().node().index(), property, interpolation, times, values });
    }
    Ok(clip)
}
