//! Reads an animation.

use anyhow::{Result, ensure};
use glam::Vec4;
use gltf::animation::{Interpolation, Property as Target, Sampler};

use super::buffers::Buffers;
use super::geometry::widen;
use crate::model::rig::{Channel, Clip, Node, Property};

pub fn read_clip(animation: &gltf::Animation, nodes: &[Node], buffers: &Buffers) -> Result<Clip> {
    let mut clip = Clip { name: animation.name().map(Into::into), seconds: 0.0, channels: Vec::new() };
    // A sampler that only changes a material still counts towards the loop's length.
    for sampler in animation.samplers() {
        clip.seconds = read_times(&sampler, buffers)?.into_iter().fold(clip.seconds, f32::max);
    }
    for channel in animation.channels() {
        let (sampler, node) = (channel.sampler(), channel.target().node().index());
        let output = sampler.output();
        let vectors = || anyhow::Ok(buffers.read(&output)?.into_iter().map(widen).collect());
        let (property, values): (_, Vec<Vec4>) = match channel.target().property() {
            Target::Translation => (Property::Translation, vectors()?),
            Target::Rotation => (Property::Rotation, buffers.read(&output)?.into_iter().map(Vec4::from).collect()),
            Target::Scale => (Property::Scale, vectors()?),
            Target::MorphTargetWeights if nodes[node].weights.is_empty() => continue,
            Target::MorphTargetWeights => {
                (Property::Weights, buffers.read(&output)?.into_iter().map(|[weight]| Vec4::splat(weight)).collect())
            }
        };
        let (times, interpolation) = (read_times(&sampler, buffers)?, sampler.interpolation());
        let lanes = if property == Property::Weights { nodes[node].weights.len() } else { 1 };
        let each = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        ensure!(values.len() == each * lanes * times.len(), "an animation's values do not match its times");
        ensure!(values.iter().all(|value| value.is_finite()), "an animation's value is not finite");
        clip.channels.push(Channel { node, property, interpolation, times, lanes, values });
    }
    Ok(clip)
}

fn read_times(sampler: &Sampler, buffers: &Buffers) -> Result<Vec<f32>> {
    let times = buffers.read::<1>(&sampler.input())?.into_flattened();
    ensure!(times.is_sorted() && times.iter().all(|time| time.is_finite()), "an animation's times are disordered");
    Ok(times)
}
