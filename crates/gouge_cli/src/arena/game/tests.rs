use glam::Vec2;
use gouge::{Brush, Collider, PixelTerrain};

use super::worm::SIZE;
use super::*;

const IDLE: Input = Input(0);

/// Level ground at y = 300, with the worms standing at x = 200 and 800.
fn field() -> Game {
    let mut terrain = PixelTerrain::blank([1000, 600]).unwrap();
    terrain.fill(&Brush::rectangle([1000, 300]), [500, 450], [120, 80, 40]);
    let mut game = Game::new(terrain, 1);
    game.worms = [200.0, 800.0].map(|x| Worm::new(Vec2::new(x, 280.0), Weapon::Rocket));
    hold(&mut game, IDLE, 90);
    game
}

fn hold(game: &mut Game, input: Input, steps: u32) {
    (0..steps).for_each(|_| drop(game.step([input, IDLE])));
}

fn let_bots_play(game: &mut Game, steps: u32) {
    (0..steps).for_each(|_| drop(game.step([0, 1].map(|player| bot::input(game, player)))));
}

fn land(game: &Game) -> usize {
    (0..600).flat_map(|y| (0..1000).map(move |x| [x, y])).filter(|&at| game.terrain.is_solid(at)).count()
}

#[test]
fn the_dirt_ball_adds_land_and_every_other_weapon_removes_it() {
    for weapon in Weapon::ALL {
        let mut game = field();
        (game.worms[0].weapon, game.worms[0].aim) = (weapon, 0.05);
        let before = land(&game) as i64;
        hold(&mut game, IDLE.with(Button::Fire, true), 1);
        hold(&mut game, IDLE, 400);
        let added = land(&game) as i64 - before;
        assert!(if weapon == Weapon::Dirt { added > 300 } else { added < -150 }, "{weapon:?} added {added}");
        assert!(game.shots.is_empty(), "{weapon:?}");
    }
}

#[test]
fn a_worm_walks_jumps_and_digs() {
    let mut game = field();
    hold(&mut game, IDLE.with(Button::Right, true), 60);
    assert!(game.worms[0].at.distance(Vec2::new(290.0, 290.0)) < 6.0, "{}", game.worms[0].at);
    hold(&mut game, IDLE.with(Button::Jump, true), 30);
    assert!(game.worms[0].at.y < 240.0);
    hold(&mut game, IDLE.with(Button::Down, true).with(Button::Dig, true), 240);
    assert!(game.worms[0].at.y > 380.0);
}

#[test]
fn a_hit_hurts_throws_and_bleeds_and_a_death_scores() {
    let mut game = field();
    (game.worms[1].at.x, game.worms[0].aim) = (300.0, 0.0);
    let mut fatal = game.clone();
    hold(&mut game, IDLE.with(Button::Fire, true), 1);
    hold(&mut game, IDLE, 200);
    assert!(game.worms[1].health < 70 && game.worms[1].at.x > 330.0, "{:?}", game.worms[1]);
    let red = |[r, g, ..]: [u8; 4]| r > 100 && g < 40;
    assert!((300..340).any(|y| (200..500).any(|x| red(game.terrain.colour([x, y])))));

    fatal.worms[1].health = 10;
    hold(&mut fatal, IDLE.with(Button::Fire, true), 30);
    assert_eq!((fatal.scores, fatal.worms[1].health), ([1, 0], 0));
    hold(&mut fatal, IDLE, 120);
    assert_eq!((fatal.scores, fatal.worms[1].health), ([1, 0], FULL_HEALTH));
}

#[test]
fn bots_score_and_are_never_left_buried() {
    let caves = samples::caves();
    for seed in 0..4 {
        let mut game = Game::new(caves.clone(), seed);
        for _ in 0..4000 {
            let_bots_play(&mut game, 1);
            for worm in game.worms.iter().filter(|worm| worm.is_alive()) {
                assert!(!game.terrain.query().overlaps(Collider::rectangle(SIZE), worm.at), "{seed}: {worm:?}");
            }
        }
        assert!(game.scores[0] + game.scores[1] >= 2, "seed {seed}: {:?}", game.scores);
    }
}

#[test]
fn a_worm_under_dirt_gets_room_at_once() {
    let mut game = field();
    game.terrain.fill(&Brush::circle(90), [200, 290], [90, 60, 30]);
    hold(&mut game, IDLE, 1);
    assert!(!game.terrain.query().overlaps(Collider::rectangle(SIZE), game.worms[0].at));
}

#[test]
fn two_runs_and_a_resumed_snapshot_give_one_hash() {
    let (mut first, mut second) = (field(), field());
    let_bots_play(&mut first, 700);
    let mut snapshot = first.clone();
    let_bots_play(&mut first, 800);
    assert_ne!(first.hash(), snapshot.hash());
    let_bots_play(&mut snapshot, 800);
    let_bots_play(&mut second, 1500);
    assert_eq!([first.hash(); 2], [second.hash(), snapshot.hash()]);
}

#[test]
fn levels_with_no_room_or_no_land_can_be_played() {
    let solid = PixelTerrain::builder().size([400, 300]).solid([120, 80, 40]).build().unwrap();
    for terrain in [solid, PixelTerrain::blank([400, 300]).unwrap(), PixelTerrain::blank([1, 1]).unwrap()] {
        let mut game = Game::new(terrain, 3);
        let_bots_play(&mut game, 600);
        assert!(game.worms.iter().all(|worm| worm.at.is_finite() && worm.at.y < 310.0), "{:?}", game.worms);
    }
}
