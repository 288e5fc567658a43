//! Moved soil in snapshots, saves, deltas and records.

use gouge::{Brush, Cursor, Press, Weather};

use super::*;

/// A wheel with a tread that slips, and a blade, over stained hills. It uses no sine, so it is the same everywhere.
#[derive(Clone)]
struct Game {
    ground: SoftGround,
    contacts: [Contact; 2],
    frame: u32,
}

fn level() -> SoftGround {
    let heights = Heightmap::from_fn([9, 9], |[x, z]| ((x * 7 + z * 3) % 5) as f32 / 30.0).unwrap();
    let cover = Heightmap::from_samples([1, 2], [0.0, 1.0]).unwrap();
    let clay = Soil::MUD.shear(9.0, 14.0, 0.01).density(2000.0);
    SoftGround::builder([9.0, 9.0]).heights(heights).soil(Soil::SAND).soil_where(clay, cover).build().unwrap()
}

fn tread() -> gouge::Image {
    gouge::Image::from_fn([2, 2], |[x, y]| [255 * u8::from(x == y); 4]).unwrap()
}

const WEATHER: Weather = Weather::CLEAR.snowfall(0.001).wind([9.0, 0.0]).piles_up(true).loose_drift(true);

impl Game {
    fn new() -> Game {
        let mut ground = level();
        ground.stain(&Brush::circle(40), [4.0, 4.0], [9, 9, 9]).unwrap();
        ground.set_weather(WEATHER).unwrap();
        let blade = Contact::new(Shape::cuboid([0.6, 0.5, 0.03]), 900.0).pushes();
        Game { ground, contacts: [wheel(2000.0).tread(Shape::stamp(&tread(), [0.25, 0.2])), blade], frame: 0 }
    }

    fn step(&mut self) -> [Felt; 2] {
        self.frame += 1;
        let z = 2.0 + self.frame as f32 / 20.0;
        let moving = |pose: Pose| Motion::new(pose).velocity([0.0, 0.0, 1.5]);
        let motions = [
            moving([4.0, 0.0, z + 1.5].into()).spin([9.0, 0.0, 0.0]),
            moving(Pose::new([4.2, 0.75, z]).rotated([0.0, 0.1, 0.0, 1.0])),
        ];
        let felt = [0, 1].map(|i| self.contacts[i].step(&mut self.ground, motions[i], 1.0 / 30.0).unwrap());
        self.ground.advance(1.0 / 30.0).unwrap();
        felt
    }

    fn after(mut self, frames: u32) -> Game {
        (0..frames).for_each(|_| drop(self.step()));
        self
    }
}

#[test]
fn pinned_hashes_of_contacts_and_moved_soil_hold_with_and_without_simd() {
    let play = || {
        let mut game = Game::new().after(60);
        (game.step().map(|felt| felt.force().map(f32::to_bits)), game.ground.hash())
    };
    let (forces, hash) = play();
    assert_eq!(gouge::internal::without_simd(play), (forces, hash));
    assert_eq!((forces[0][2], format!("{hash:016x}")), (1_127_407_856, "775402d73f1d47d6".into()));
}

#[test]
fn a_rollback_plays_out_the_same() {
    let (start, due) = (Game::new().after(20), Game::new().after(40));
    let mut game = start.clone();
    game.ground.dump([6.0, 6.0], 2.0).unwrap();
    game = game.after(9);
    game.ground.restore(&start.ground);
    game = Game { ground: game.ground, ..start }.after(20);
    assert_eq!([game.ground.hash(), game.ground.rollback_hash()], [due.ground.hash(), due.ground.rollback_hash()]);
}

#[test]
fn sliding_is_the_same_however_time_is_cut() {
    let mut ground = field(Soil::SAND, 0.5);
    ground.dig(&Press::new(&Shape::cuboid([0.7; 3]), [3.0, 0.7, 3.0]), 9.0).unwrap();
    let mut at_once = ground.clone();
    at_once.advance(1.0).unwrap();
    (0..256).for_each(|_| ground.advance(1.0 / 256.0).unwrap());
    assert!(ground.is_sliding() && ground.hash() == at_once.hash());
}

#[cfg(feature = "save")]
#[test]
fn every_form_of_save_goes_on_in_mid_slide() {
    let game = Game::new().after(30);
    let mut resumed = level();
    resumed.resume(&game.ground.to_save_against(&level()).unwrap()).unwrap();
    let loaded = SoftGround::from_save(&game.ground.to_save().unwrap()).unwrap();
    assert_eq!(loaded.soil([1.0, 8.0]).unwrap().shear_constants(), [9.0, 14.0, 0.01]);
    let due = game.clone().after(15).ground.hash();
    for ground in [resumed, loaded] {
        assert!(ground.is_sliding());
        assert_eq!(Game { ground, ..game.clone() }.after(15).ground.hash(), due);
    }
}

#[cfg(feature = "save")]
#[test]
fn the_save_of_version_1_with_moved_soil_goes_on_as_it_did() {
    let save = gouge::Save::from_bytes(include_bytes!("../golden/ground-moved-v1.gouge")).unwrap();
    let mut ground = SoftGround::from_save(&save).unwrap();
    let saved = ground.hash();
    ground.advance(1.0).unwrap();
    assert_eq!(format!("{saved:016x} {:016x}", ground.hash()), "e31bc2387ff66c8d a334f253e4bdc071");
}

#[cfg(feature = "save")]
#[test]
fn a_peer_follows_by_deltas_in_any_order_and_may_relay_them() {
    let (mut game, mut sent, mut deltas) = (Game::new(), Cursor::new(), Vec::new());
    let (mut peer, mut relayed) = (level(), Cursor::new());
    for frame in 0..16 {
        let before = game.ground.snapshot();
        game = game.after(3);
        if frame % 5 == 4 {
            game.ground.restore(&before);
        }
        deltas.push(game.ground.delta(&mut sent).unwrap());
        peer.apply_delta(&deltas[frame]).unwrap();
        peer.advance(0.0).unwrap();
        assert_eq!(peer.hash(), game.ground.hash(), "frame {frame}");
        game.ground.apply_delta(&peer.delta(&mut relayed).unwrap()).unwrap();
        assert!(game.ground.is_sliding() && !peer.is_sliding());
    }
    let mut late = level();
    deltas.iter().rev().chain(&deltas[3..9]).for_each(|delta| late.apply_delta(delta).unwrap());
    assert_eq!(late.hash(), game.ground.hash());
}

#[cfg(feature = "serde")]
#[test]
fn records_replay_to_the_same_ground() {
    use gouge::{Catalogue, GroundRecord};
    let (mut game, mut catalogue) = (Game::new(), Catalogue::new());
    catalogue.add_image(&tread());
    let mut log =
        vec![GroundRecord::stain(&Brush::circle(40), [4.0, 4.0], [9, 9, 9]), GroundRecord::set_weather(WEATHER)];
    for _ in 0..30 {
        log.extend(game.step().iter().filter_map(GroundRecord::contact));
        log.push(GroundRecord::advance(1.0 / 30.0));
    }
    let bucket = Press::new(&Shape::sphere(0.4), [7.0, 0.5, 7.0]);
    let volume = game.ground.dig(&bucket, 0.01).unwrap() + game.ground.dig(&bucket, f64::INFINITY).unwrap();
    game.ground.dump([2.0, 7.0], volume).unwrap();
    game.ground.set_piled(0.2).unwrap();
    log.extend([0.01, f64::INFINITY].map(|capacity| GroundRecord::dig(&bucket, capacity)));
    log.extend([GroundRecord::dump([2.0, 7.0], volume), GroundRecord::set_piled(0.2)]);

    let from_json: Vec<GroundRecord> = serde_json::from_str(&serde_json::to_string(&log).unwrap()).unwrap();
    assert_eq!(from_json, postcard::from_bytes::<Vec<GroundRecord>>(&postcard::to_allocvec(&log).unwrap()).unwrap());
    let mut ground = level();
    from_json.iter().for_each(|record| ground.replay(record, &catalogue).unwrap());
    assert_eq!(ground.hash(), game.ground.hash());
}
