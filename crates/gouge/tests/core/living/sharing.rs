//! Saves, deltas and records in mid-flow.

use gouge::internal::{Random, inflate_sections, reseal};
use gouge::{Cursor, Reaction, Save};

use super::*;

/// The storm, with a substance and a reaction of its own, and debris in the air.
fn in_mid_flow() -> PixelTerrain {
    let (mut terrain, tar) = (storm(), Material::new(40));
    terrain
        .set_substance(tar, Substance::OIL.with_flow(0.1).with_lifetime(900).with_remains(Material::GRAVEL))
        .unwrap();
    terrain.add_reaction(Reaction::between(tar, Material::SAND).gives(None, tar).chance(0.01)).unwrap();
    terrain.pour(&Brush::circle(12), [40, 160], tar);
    (0..37).for_each(|_| drop(terrain.step()));
    terrain.apply(&Edit::carve(Brush::circle(9), [320, 305]).throw(Material::GRAVEL, 12));
    terrain.step();
    assert!(terrain.flying().count() > 50);
    terrain
}

fn after(steps: usize, mut terrain: PixelTerrain) -> u64 {
    (0..steps).for_each(|_| drop(terrain.step()));
    terrain.hash()
}

#[test]
fn every_form_of_save_goes_on_as_the_game_that_was_saved() {
    let (terrain, blank) = (in_mid_flow(), PixelTerrain::blank([500, 400]).unwrap());
    let due = after(60, terrain.clone());
    assert_eq!(after(60, PixelTerrain::from_save(&terrain.to_save().unwrap()).unwrap()), due);
    for mut level in [storm(), blank] {
        level.resume(&terrain.to_save_against(&level).unwrap()).unwrap();
        assert_eq!(after(60, level), due);
    }
}

#[test]
fn the_living_save_of_version_1_goes_on_as_it_did() {
    let bytes = include_bytes!("../golden/pixel-living-v1.gouge");
    let terrain = PixelTerrain::from_save(&Save::from_bytes(bytes).unwrap()).unwrap();
    assert_eq!(format!("{:016x}", after(200, terrain)), "6c2fc464b6636b1a");
}

#[test]
fn a_late_joiner_follows_by_deltas_and_can_take_over() {
    let (mut server, mut client, mut sent) = (in_mid_flow(), PixelTerrain::blank([1, 1]).unwrap(), Cursor::new());
    for frame in 0..6 {
        client.apply_delta(&server.delta(&mut sent).unwrap()).unwrap();
        assert_eq!(client.hash(), server.hash());
        assert_eq!(after(5, client.clone()), after(5, server.clone()));
        (0..frame).for_each(|_| drop(server.step()));
    }
}

#[test]
fn a_server_without_colour_flows_alike_and_its_clients_see_each_substances_colour() {
    let mut coloured = in_mid_flow();
    let (mut server, mut client) = (coloured.without_colour(), coloured.clone());
    let mut sent = server.cursor();
    (0..30).for_each(|_| assert!(server.step() == coloured.step()));
    assert_eq!(server.hash(), coloured.without_colour().hash());
    client.apply_delta(&server.delta(&mut sent).unwrap()).unwrap();
    assert_eq!(client.without_colour().hash(), server.hash());
    assert!(pixels_of(&client, "water").iter().all(|&at| client.colour(at) == Substance::WATER.colour()));
}

#[test]
fn altered_sections_under_a_right_checksum_do_no_harm() {
    let (mut server, mut random) = (tank([100, 70]), Random(1));
    let mut sent = server.cursor();
    let client = server.clone();
    server.add_reaction(Reaction::between(Material::SAND, Material::OIL).chance(0.5)).unwrap();
    ["sand", "oil"].into_iter().zip([10, 50]).for_each(|(name, x)| pour(&mut server, name, [x, 5], [30, 9]));
    server.apply(&Edit::carve(Brush::circle(2), [20, 9]).throw(Material::SAND, 3));
    server.step();
    let delta = server.delta(&mut sent).unwrap();
    let (sections, mut taken) = (inflate_sections(delta.as_bytes()).unwrap(), 0);
    for _ in 0..300 {
        let mut altered = sections.clone();
        let (_, bytes) = &mut altered[random.below(sections.len() as u32) as usize];
        let place = random.below(bytes.len() as u32) as usize;
        bytes[place] ^= 1 << random.below(8);
        let (mut peer, delta) =
            (client.clone(), gouge::Delta::from_bytes(&reseal(delta.as_bytes(), &altered).unwrap()).unwrap());
        match peer.apply_delta(&delta) {
            Ok(()) => taken += (0..4).map(|_| peer.step()).count() / 4,
            Err(_) => assert_eq!(peer.hash(), client.hash()),
        }
    }
    assert!((30..290).contains(&taken), "{taken}");
}

#[cfg(feature = "serde")]
#[test]
fn records_replay_a_living_game() {
    use gouge::{Catalogue, Filter, PixelRecord};

    let (tar, blank) = (Material::new(40), PixelTerrain::blank([200, 200]).unwrap());
    let (substance, reaction) =
        (Substance::SMOKE.with_flow(0.25), Reaction::between(tar, Material::WATER).gives(Material::ICE, None));
    let edits = [
        block([0, 150], [200, 50], [9, 9, 9]),
        block([0, 100], [90, 50], [0, 0, 99]).material(Material::WATER),
        block([20, 90], [9, 10], [1, 2, 3]).material(tar),
        Edit::carve(Brush::circle(20), [90, 150])
            .only(Filter::ALL.with_fluids().without_falling())
            .throw(Material::SAND, 7)
            .loosen(3, Material::GRAVEL),
    ];
    let mut direct = blank.clone();
    direct.add_presets();
    direct.set_substance(tar, substance).unwrap();
    direct.add_reaction(reaction).unwrap();
    edits.iter().for_each(|edit| drop(direct.apply(edit)));
    (0..30)
        .for_each(|step| drop(direct.step_with(&gouge::Stepping::new().budget(if step < 9 { 2 } else { usize::MAX }))));

    let mut log = vec![
        PixelRecord::add_presets(),
        PixelRecord::set_substance(tar, substance),
        PixelRecord::add_reaction(reaction),
    ];
    log.extend(edits.iter().map(PixelRecord::from));
    log.extend((0..30).map(|step| PixelRecord::step((step < 9).then_some(2))));
    let by_text: Vec<PixelRecord> = serde_json::from_str(&serde_json::to_string(&log).unwrap()).unwrap();
    let by_bytes: Vec<PixelRecord> = postcard::from_bytes(&postcard::to_allocvec(&log).unwrap()).unwrap();
    for log in [by_text, by_bytes] {
        let mut replayed = blank.clone();
        log.iter().for_each(|record| drop(replayed.replay(record, &Catalogue::new()).unwrap()));
        assert_eq!(replayed.hash(), direct.hash());
    }
}
