//! Two worms take turns to shell each other. The arrows walk and aim, Enter jumps, and Space fires.

use bevy::{camera::ScalingMode, prelude::*};
use bevy_gouge::gouge::{self, Edges, Mover, Projectile};
use bevy_gouge::prelude::*;

// Lengths are terrain pixels, with y down, and times are seconds.
const LEVEL: UVec2 = uvec2(1280, 720);
const WORM: Vec2 = vec2(14.0, 22.0);
const GRAVITY: f32 = 500.0;
const WALK_SPEED: f32 = 70.0;
const JUMP_SPEED: f32 = 290.0;
const SHELL_SPEED: f32 = 600.0;
const BLAST_RADIUS: f32 = 64.0;
const TEAMS: [(&str, Color); 2] = [("Pink", Color::srgb(1.0, 0.4, 0.6)), ("Blue", Color::srgb(0.1, 0.2, 0.9))];

/// Anything that moves over the terrain.
#[derive(Component, Default)]
struct Body {
    position: Vec2,
    velocity: Vec2,
    on_ground: bool,
}

#[derive(Component)]
struct Worm {
    team: usize,
    health: f32,
    /// 1 for right, and -1 for left.
    facing: f32,
    /// Radians above the horizon.
    elevation: f32,
}

impl Worm {
    fn aim(&self) -> Vec2 {
        vec2(self.facing * self.elevation.cos(), -self.elevation.sin())
    }
}

#[derive(Component)]
struct Shell;

#[derive(Component)]
struct Sight;

/// The team that has the keys.
#[derive(Resource, Default)]
struct Turn(usize);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GougePlugin))
        .insert_resource(ClearColor(Color::srgb(0.6, 0.8, 0.95)))
        .init_resource::<Turn>()
        .add_systems(Startup, setup)
        .add_systems(Update, (control, move_worms, move_shell, show_turn, place_sprites).chain())
        .run()
}

/// The colour of a pixel of the level: clear sky, then grass, then bands of soil.
fn hills([x, y]: [u32; 2]) -> [u8; 4] {
    let surface = 430.0 + 70.0 * (x as f32 / 130.0).sin() + 20.0 * (x as f32 / 47.0).sin();
    match y as f32 - surface {
        ..0.0 => [0, 0, 0, 0],
        ..8.0 => [90, 170, 60, 255],
        depth if depth % 60.0 < 30.0 => [150, 100, 60, 255],
        _ => [130, 85, 50, 255],
    }
}

fn setup(mut commands: Commands) -> Result {
    let mut land = PixelTerrain::from_image(&gouge::Image::from_fn(LEVEL, hills)?);
    land.set_edges(Edges::SOLID.top(false));
    commands.spawn(Terrain::new(land));

    let scaling_mode = ScalingMode::AutoMin { min_width: LEVEL.x as f32, min_height: LEVEL.y as f32 };
    let whole_level = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(whole_level)));

    for (team, x, facing) in [(0, 280.0, 1.0), (1, 1000.0, -1.0)] {
        commands.spawn((
            Worm { team, health: 100.0, facing, elevation: 0.7 },
            Body { position: vec2(x, 300.0), ..default() },
            Sprite::from_color(TEAMS[team].1, WORM),
        ));
    }
    commands.spawn((Sight, Body::default(), Sprite::from_color(Color::srgb(0.9, 0.0, 0.0), Vec2::splat(5.0))));
    Ok(())
}

fn control(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    turn: Res<Turn>,
    mut worms: Query<(&mut Worm, &mut Body)>,
    shells: Query<&Shell>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    for (mut worm, mut body) in &mut worms {
        let has_keys = worm.team == turn.0 && worm.health > 0.0 && shells.is_empty();
        let walk = if has_keys { axis(KeyCode::ArrowLeft, KeyCode::ArrowRight) } else { 0.0 };
        // In the air a worm that is not steered keeps the speed of its jump, or of the blast that threw it.
        if body.on_ground || walk != 0.0 {
            body.velocity.x = walk * WALK_SPEED;
        }
        if !has_keys {
            continue;
        }
        if walk != 0.0 {
            worm.facing = walk;
        }
        let raise = axis(KeyCode::ArrowDown, KeyCode::ArrowUp) * time.delta_secs();
        worm.elevation = (worm.elevation + raise).clamp(-1.5, 1.5);
        if body.on_ground && keys.just_pressed(KeyCode::Enter) {
            body.velocity.y = -JUMP_SPEED;
        }
        if keys.just_pressed(KeyCode::Space) {
            let flight = Body { position: body.position, velocity: worm.aim() * SHELL_SPEED, ..default() };
            commands.spawn((Shell, flight, Sprite::from_color(Color::BLACK, Vec2::splat(6.0))));
        }
    }
}

fn move_worms(time: Res<Time>, terrain: Single<&Terrain>, mut worms: Query<&mut Body, With<Worm>>) {
    let seconds = time.delta_secs();
    // Half of the gravity goes before the step and half after, so a jump is the same at any frame rate.
    let half_gravity = Vec2::Y * GRAVITY * seconds / 2.0;
    for mut body in &mut worms {
        let moved = Mover::new(WORM).step(terrain.query(), body.position, body.velocity + half_gravity, seconds);
        body.position = moved.position().into();
        body.velocity = Vec2::from(moved.velocity()) + half_gravity;
        body.on_ground = moved.on_ground();
    }
}

fn move_shell(
    mut commands: Commands,
    mut deform: Deform,
    time: Res<Time>,
    mut turn: ResMut<Turn>,
    terrain: Single<&Terrain>,
    shell: Single<(Entity, &mut Body), With<Shell>>,
    mut worms: Query<(&mut Worm, &mut Body), Without<Shell>>,
) {
    let (entity, mut shell) = shell.into_inner();
    let seconds = time.delta_secs();
    let half_gravity = Vec2::Y * GRAVITY * seconds / 2.0;
    let flight = Projectile::new(3.0).step(terrain.query(), shell.position, shell.velocity + half_gravity, seconds);
    shell.position = flight.position().into();
    shell.velocity = Vec2::from(flight.velocity()) + half_gravity;

    let hit_enemy =
        worms.iter().any(|(worm, body)| worm.team != turn.0 && body.position.distance(shell.position) < WORM.y);
    if flight.hit().is_none() && !hit_enemy {
        return;
    }
    let centre = flight.hit().map_or(shell.position, |hit| hit.point().into());
    let crater = Brush::explosion(2 * BLAST_RADIUS as u32);
    deform.carve(crater, terrain.to_local(centre)).rim(5, [30, 15, 5, 200]).specks(8).debris();

    for (mut worm, mut body) in &mut worms {
        let away = body.position - centre;
        let force = 1.0 - away.length() / (1.5 * BLAST_RADIUS);
        if force > 0.0 {
            worm.health = (worm.health - 60.0 * force).max(0.0);
            body.velocity = (away.normalize_or_zero() + Vec2::NEG_Y) * 250.0 * force;
            body.on_ground = false;
        }
    }
    commands.entity(entity).despawn();
    turn.0 = 1 - turn.0;
}

fn place_sprites(terrain: Single<&Terrain>, mut bodies: Query<(&Body, &mut Transform)>) {
    for (body, mut transform) in &mut bodies {
        // The terrain is at z = 0, so 1 is in front of it.
        transform.translation = terrain.to_local(body.position).extend(1.0);
    }
}

fn show_turn(
    turn: Res<Turn>,
    worms: Query<(&Worm, &Body), Without<Sight>>,
    mut sight: Single<&mut Body, With<Sight>>,
    mut window: Single<&mut Window>,
) {
    let mut title = format!("{} to play", TEAMS[turn.0].0);
    for (worm, body) in &worms {
        title += &format!(" | {} {}", TEAMS[worm.team].0, worm.health.ceil());
        if worm.team == turn.0 {
            sight.position = body.position + worm.aim() * 40.0;
        }
    }
    title += " | arrows walk and aim, Enter jumps, Space fires";
    let alive: Vec<_> = worms.iter().filter(|(worm, _)| worm.health > 0.0).collect();
    window.title = match alive[..] {
        [] => "A draw".into(),
        [(winner, _)] => format!("{} wins", TEAMS[winner.team].0),
        _ => title,
    };
}
