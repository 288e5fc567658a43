//! What worms and shots look like.

use glam::{Vec2, vec2};

use super::game::{FULL_HEALTH, FULL_TANK, Game, Shot, ShotKind, Worm};
use super::sprites::{Finish, Sprite};

pub const TEAMS: [[u8; 3]; 2] = [[255, 128, 160], [96, 216, 255]];
const WHITE: [u8; 3] = [255; 3];
const STEEL: [u8; 3] = [170, 180, 196];
const FLAME: [u8; 3] = [255, 170, 60];
/// In the order of the weapons.
const WEAPONS: [[u8; 3]; 6] = [[226, 62, 48], [104, 170, 60], [255, 204, 48], STEEL, [176, 118, 60], FLAME];

pub fn draw(game: &Game, out: &mut Vec<Sprite>) {
    game.shots.iter().for_each(|flying| shot(flying, out));
    for (one, team) in game.worms.iter().zip(TEAMS).filter(|(worm, _)| worm.is_alive()) {
        worm(one, team, game.tick, out);
        gauges(one, team, out);
    }
}

/// Round parts with one outline about them all.
fn solid(parts: &[Sprite], out: &mut Vec<Sprite>) {
    out.extend(parts.iter().map(|part| part.outline()));
    out.extend(parts.iter().map(|part| part.finish(Finish::Ball)));
}

fn worm(worm: &Worm, team: [u8; 3], tick: u32, out: &mut Vec<Sprite>) {
    let (aim, skin) = (worm.direction(), if worm.unhurt < 5 { WHITE } else { team });
    let place = |x: f32, y: f32| worm.at + vec2(x * worm.facing, y);
    let crawl = if worm.on_ground { (worm.at.x * 0.3).sin() } else { 0.0 };
    let droop = if worm.on_ground { 0.0 } else { (-worm.velocity.y / 50.0).clamp(-4.0, 4.0) };
    let head = place(1.0 + 0.6 * crawl, -6.5 + 0.4 * (tick as f32 * 0.09).sin());

    if worm.jetting {
        out.push(Sprite::line(place(-7.0, 5.0), place(-7.5, 13.0), 8.0, FLAME).finish(Finish::Glow));
    }
    solid(&[Sprite::line(place(-6.5, -3.0), place(-7.0, 1.5), 2.4, STEEL)], out);
    let body = [
        Sprite::disc(place(-12.0 + 1.5 * crawl, 7.5 + droop), 2.4, skin),
        Sprite::disc(place(-8.5 + crawl, 6.5 - crawl.max(0.0) * 1.5 + 0.6 * droop), 3.3, skin),
        Sprite::disc(place(-4.5, 6.2), 4.1, skin),
        Sprite::disc(place(-0.8, 4.5), 4.9, skin),
        Sprite::disc(place(0.0, -0.5), 4.9, skin),
        Sprite::disc(head, 6.0, skin),
    ];
    solid(&body, out);
    for x in [0.0, 4.2] {
        let eye = head + vec2(x * worm.facing, -2.0);
        let white =
            Sprite::line(eye - Vec2::Y * 0.8, eye + Vec2::Y * 0.4, 2.1, if tick % 200 > 193 { skin } else { WHITE });
        out.extend([white.outline().alpha(0.7), white, Sprite::disc(eye + aim * 1.1, 1.15, [20, 16, 28])]);
    }

    let weapon = worm.weapon as usize;
    let waiting = f32::from(worm.reloads[weapon]) / f32::from(worm.weapon.reload());
    let grip = place(0.0, 1.5) - aim * 4.0 * waiting.powi(6);
    let barrel = Sprite::line(grip - aim * 2.0, grip + aim * 11.0, 2.0, [84, 92, 108]);
    solid(&[barrel, Sprite::line(grip + aim * 10.0, grip + aim * 13.0, 2.6, WEAPONS[weapon])], out);
    solid(&[Sprite::disc(grip + aim * 3.0 + Vec2::Y * 1.5, 1.8, skin)], out);

    let sight = worm.at + aim * 46.0;
    for arm in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let gap = 2.2 + 3.0 * waiting;
        let line = Sprite::line(sight + arm * gap, sight + arm * (gap + 2.2), 0.7, team);
        out.extend([line.outline().alpha(0.55), line]);
    }
    if worm.shield > 0 {
        let strength = (f32::from(worm.shield) / 30.0).min(0.8);
        out.push(Sprite::disc(worm.at, 20.0, team).finish(Finish::Ring).alpha(strength));
    }
}

fn gauges(worm: &Worm, team: [u8; 3], out: &mut Vec<Sprite>) {
    let mut bar = |y: f32, part: f32, radius: f32, colour: [u8; 3]| {
        let left = worm.at + vec2(-11.0, y);
        let filled = |part: f32| Sprite::line(left, left + Vec2::X * 22.0 * part, radius, colour);
        out.extend([filled(1.0).outline().alpha(0.75), filled(part)]);
    };
    bar(-21.0, worm.health as f32 / FULL_HEALTH as f32, 1.3, team);
    if worm.fuel < FULL_TANK {
        bar(-24.5, f32::from(worm.fuel) / f32::from(FULL_TANK), 0.6, FLAME);
    }
}

fn shot(shot: &Shot, out: &mut Vec<Sprite>) {
    let (at, way) = (shot.at, shot.velocity.normalize_or(Vec2::X));
    let [red, green, yellow, steel, brown, flame] = WEAPONS;
    match shot.kind {
        ShotKind::Rocket => {
            out.push(Sprite::line(at - way * 22.0, at - way * 9.0, 10.0, FLAME).finish(Finish::Glow));
            let fins = Sprite::line(at - way * 8.0 + way.perp() * 3.0, at - way * 8.0 - way.perp() * 3.0, 1.1, red);
            solid(
                &[fins, Sprite::disc(at + way * 1.5, 2.1, red), Sprite::line(at - way * 7.0, at - way, 2.2, WHITE)],
                out,
            );
        }
        ShotKind::Grenade => {
            let cap = at + Vec2::from_angle(at.x * 0.2) * 3.8;
            solid(&[Sprite::disc(cap, 1.5, steel), Sprite::disc(at, 3.6, green)], out);
            if (shot.age * shot.age / 300).is_multiple_of(2) {
                out.push(Sprite::disc(cap, 10.0, [255, 50, 30]).finish(Finish::Glow));
            }
        }
        ShotKind::Cluster => {
            let ball =
                |turn: f32| Sprite::disc(at + Vec2::from_angle(shot.age as f32 * 0.25 + turn) * 2.4, 2.6, yellow);
            solid(&[0.0, 2.1, 4.2].map(ball), out);
        }
        ShotKind::Bomblet => solid(&[Sprite::disc(at, 2.1, yellow)], out),
        ShotKind::Drill => {
            let thread = |ring: f32| {
                let (middle, half) =
                    (at + way * (7.0 - 2.8 * ring), way.perp() * ring + way * (shot.age % 2) as f32 * 0.6);
                Sprite::line(middle - half, middle + half, 1.6, if ring < 4.0 { steel } else { yellow })
            };
            solid(&[0.0, 1.0, 2.0, 3.0, 4.0].map(thread), out);
        }
        ShotKind::Dirt => solid(&[Sprite::disc(at, 4.6, brown)], out),
        ShotKind::Fire => {
            out.push(Sprite::disc(at, 12.0, flame).finish(Finish::Glow));
            solid(&[Sprite::line(at - way * 3.0, at + way * 2.0, 3.0, flame)], out);
        }
        ShotKind::Blood => out.push(Sprite::line(at - shot.velocity * 0.012, at, 1.1, [190, 14, 24])),
    }
}
