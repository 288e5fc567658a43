//! A whole 1080p frame of skinned walkers on snow, with their prints on and off.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy_gouge::prelude::*;

use crate::median;
use crate::screen::Screen;
use crate::stopwatch::Stopwatch;

/// Two legs, then a spine.
const JOINTS: u16 = 20;
const FRAMES_A_STRIDE: f32 = 60.0;

pub fn run() {
    for count in [16, 64] {
        let mut games = [false, true].map(|prints| Game::new(count, prints));
        let (warm_up, counted) = if games[0].stopwatch.gpu.is_software() { (2, 1) } else { (30, 201) };
        // The two take turns, so that a change in the machine's speed falls on both.
        let frames = (0..warm_up + counted).map(|frame| games.each_mut().map(|game| game.play(frame)));
        let samples = Vec::from_iter(frames).split_off(warm_up as usize);
        assert_eq!(games.each_ref().map(Game::is_marked), [false, true], "whether prints were left");
        let [[cpu_off, gpu_off], [cpu_on, gpu_on]] =
            [0, 1].map(|game| [0, 1].map(|part| median(samples.iter().map(|sample| sample[game][part]))));
        println!(
            "{count} walkers: CPU {cpu_on:.0} µs with prints and {cpu_off:.0} µs without; GPU {gpu_on:.0} µs and {gpu_off:.0} µs"
        );
    }
}

/// About 3,000 triangles: a capsule for each joint.
fn body() -> Mesh {
    let limb = |joint: u16| {
        let (length, y) = if joint < 2 { (0.7, 0.42) } else { (0.05, 0.8 + 0.045 * f32::from(joint)) };
        let mesh = Capsule3d::new(0.07, length).mesh().longitudes(10).latitudes(8).build().translated_by(Vec3::Y * y);
        let count = mesh.count_vertices();
        mesh.with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(vec![[joint, 0, 0, 0]; count]),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![[1.0, 0.0, 0.0, 0.0]; count])
    };
    let mut body = limb(0);
    (1..JOINTS).for_each(|joint| body.merge(&limb(joint)).expect("the limbs have the same attributes"));
    body
}

/// Each foot stands for half a stride, then swings to its next place.
fn stride(world: &mut World, walkers: &[(Entity, Vec<Entity>)], frame: u32) {
    for (index, (root, joints)) in walkers.iter().enumerate() {
        let strides = frame as f32 / FRAMES_A_STRIDE + index as f32 * 0.13;
        world.entity_mut(*root).insert(Transform::from_xyz(
            (index % 8) as f32 - 3.5,
            0.02,
            -strides - (index / 8) as f32,
        ));
        for (side, &joint) in [-1.0, 1.0].into_iter().zip(joints) {
            let phase = (strides + 0.25 * (side + 1.0)).fract();
            let lift = (-(phase * std::f32::consts::TAU).sin()).max(0.0) * 0.3;
            world.entity_mut(joint).insert(Transform::from_xyz(0.12 * side, lift, 0.25 - (phase - 0.5).abs()));
        }
    }
}

struct Game {
    screen: Screen,
    ground: Entity,
    /// Each one's root and joints.
    walkers: Vec<(Entity, Vec<Entity>)>,
    stopwatch: Stopwatch,
}

impl Game {
    fn new(count: usize, prints: bool) -> Game {
        let mut screen = Screen::new([1920, 1080]);
        let (target, world) = (screen.target(), screen.app.world_mut());
        let snow = SoftGround::builder([1000.0, 1000.0]).origin([-500.0, 0.0, -500.0]).depth(0.15).build();
        let ground = world.spawn(Ground::new(snow.expect("the settings are in range"))).id();
        world.spawn((
            DirectionalLight { shadow_maps_enabled: true, ..default() },
            Transform::from_xyz(3.0, 2.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y),
        ));
        world.spawn((
            Camera3d::default(),
            Tonemapping::None,
            target,
            Transform::from_xyz(0.0, 3.0, 4.0).looking_at(Vec3::NEG_Z * 3.0, Vec3::Y),
        ));
        let (mesh, material) = (world.add_asset(body()), world.add_asset::<StandardMaterial>(Color::WHITE));
        let unbind = world.add_asset(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY; JOINTS.into()]));
        let walker = |_| {
            let root = world.spawn((Transform::IDENTITY, Visibility::default())).id();
            if prints {
                world.entity_mut(root).insert(LeavesPrints);
            }
            let joints = Vec::from_iter((0..JOINTS).map(|_| world.spawn((Transform::IDENTITY, ChildOf(root))).id()));
            let skin = SkinnedMesh { inverse_bindposes: unbind.clone(), joints: joints.clone() };
            world.spawn((Mesh3d(mesh.clone()), MeshMaterial3d(material.clone()), skin, ChildOf(root)));
            (root, joints)
        };
        let walkers = Vec::from_iter((0..count).map(walker));
        Game { ground, walkers, stopwatch: Stopwatch::new(world), screen }
    }

    fn play(&mut self, frame: u32) -> [f64; 2] {
        stride(self.screen.app.world_mut(), &self.walkers, frame);
        self.stopwatch.time(|| self.screen.app.update())
    }

    fn is_marked(&self) -> bool {
        self.screen.app.world().get::<Ground>(self.ground).is_some_and(|ground| ground.memory() > 1 << 16)
    }
}
