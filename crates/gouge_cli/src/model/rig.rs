//! A model's node tree and animations, and posing by them.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use glam::{Mat4, Quat, Vec4, Vec4Swizzles};
use gltf::animation::Interpolation;

use super::flex::Flex;
use super::mesh::{Mesh, Posture};

/// A glTF scene as one skinned mesh.
pub struct Model {
    pub mesh: Mesh,
    pub(super) nodes: Vec<Node>,
    /// The scene's nodes, each after its parent.
    pub(super) order: Vec<usize>,
    /// Each joint's node and inverse bind matrix.
    pub(super) joints: Vec<(usize, Mat4)>,
    pub(super) clips: Vec<Clip>,
    pub(super) flex: Flex,
}

pub(super) struct Node {
    pub parent: Option<usize>,
    /// Given outright, it may hold a shear, and glTF lets no animation move it.
    pub matrix: Option<Mat4>,
    /// Its translation, rotation and scale, indexed by [`Property`].
    pub rest: [Vec4; 3],
    /// Of its mesh's morph targets, at rest.
    pub weights: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

pub(super) struct Clip {
    pub name: Option<String>,
    pub seconds: f32,
    pub channels: Vec<Channel>,
}

pub(super) struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Sorted, and never empty.
    pub times: Vec<f32>,
    /// How many values it drives side by side: one, or a weight for each morph target.
    pub lanes: usize,
    /// Those for each time; or, if cubic, their in-tangents, themselves and their out-tangents.
    pub values: Vec<Vec4>,
}

impl Channel {
    fn sample(&self, time: f32, lane: usize) -> Vec4 {
        let after = self.times.partition_point(|&key| key <= time);
        let (a, b) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        let span = self.times[b] - self.times[a];
        let t = if span > 0.0 { (time - self.times[a]) / span } else { 0.0 };
        let value = |index: usize| self.values[index * self.lanes + lane];
        match self.interpolation {
            Interpolation::Step => value(a),
            Interpolation::Linear if self.property == Property::Rotation => {
                rotation(value(a)).slerp(rotation(value(b)), t).into()
            }
            Interpolation::Linear => value(a).lerp(value(b), t),
            Interpolation::CubicSpline => {
                let tangents = value(3 * a + 2) * (1.0 - t) - value(3 * b) * t;
                value(3 * a + 1).lerp(value(3 * b + 1), t * t * (3.0 - 2.0 * t)) + tangents * (span * t * (1.0 - t))
            }
        }
    }
}

fn rotation(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

impl Model {
    /// The index of the animation with this name or, failing that, this number.
    pub fn animation(&self, wanted: &str) -> Result<usize> {
        let named = self.clips.iter().position(|clip| clip.name.as_deref() == Some(wanted));
        named.or(wanted.parse().ok().filter(|&index| index < self.clips.len())).ok_or_else(|| {
            let names = self.animation_names().enumerate();
            let list: Vec<_> = names.map(|(index, name)| format!("{index} ({})", name.unwrap_or("unnamed"))).collect();
            let list = if list.is_empty() { "none".into() } else { list.join(", ") };
            anyhow!("the model has no animation \"{wanted}\"; it has {list}")
        })
    }

    pub fn animation_names(&self) -> impl ExactSizeIterator<Item = Option<&str>> {
        self.clips.iter().map(|clip| clip.name.as_deref())
    }

    /// The model at `seconds` into a looping animation, or at rest.
    pub fn pose(&self, animation: Option<usize>, seconds: f64) -> Posture {
        let mut locals: Vec<_> = self.nodes.iter().map(|node| node.rest).collect();
        let mut weights: HashMap<usize, Vec<f32>> = HashMap::new();
        if let Some(clip) = animation.and_then(|index| self.clips.get(index)) {
            let time = if clip.seconds > 0.0 { seconds.rem_euclid(clip.seconds.into()) as f32 } else { 0.0 };
            for channel in &clip.channels {
                if channel.property == Property::Weights {
                    weights.insert(channel.node, (0..channel.lanes).map(|lane| channel.sample(time, lane).x).collect());
                } else {
                    locals[channel.node][channel.property as usize] = channel.sample(time, 0);
                }
            }
        }
        let palette = self.palette(&locals);
        if weights.is_empty() && self.flex.further_joints.is_empty() {
            return Posture::Joints(palette);
        }
        Posture::Vertices(self.flex.apply(&self.mesh.vertices, &palette, |morph| {
            let rest = self.nodes[morph.node].weights[morph.target];
            weights.get(&morph.node).map_or(0.0, |weights| weights[morph.target] - rest)
        }))
    }

    /// The joint matrices, from each node's translation, rotation and scale.
    fn palette(&self, locals: &[[Vec4; 3]]) -> Vec<Mat4> {
        let mut world = vec![Mat4::IDENTITY; self.nodes.len()];
        for &index in &self.order {
            let (node, [shift, turn, scale]) = (&self.nodes[index], locals[index]);
            let local = Mat4::from_scale_rotation_translation(scale.xyz(), rotation(turn), shift.xyz());
            world[index] = node.parent.map_or(Mat4::IDENTITY, |parent| world[parent]) * node.matrix.unwrap_or(local);
        }
        self.joints.iter().map(|&(node, unbind)| world[node] * unbind).collect()
    }
}
