//! What a server and its clients do with both terrains at once.

use gouge::{Brush, PixelTerrain, Shape, SoftGround};

fn levels() -> (PixelTerrain, SoftGround) {
    let land = PixelTerrain::builder().size([300, 200]).solid([120, 80, 40]).build().unwrap();
    (land, SoftGround::new([20.0, 20.0]).unwrap())
}

fn play(land: &mut PixelTerrain, ground: &mut SoftGround, x: i32) {
    land.carve(&Brush::circle(9), [x, 100]);
    ground.press(&Shape::sphere(0.25), [x as f32 / 20.0, 0.4, 10.0]).unwrap();
    ground.stain(&Brush::circle(4), [x as f32 / 20.0, 5.0], [200, 0, 0]).unwrap();
}

#[test]
fn a_quickload_undoes_play_since_the_save() {
    let (level, (mut land, mut ground)) = (levels(), levels());
    play(&mut land, &mut ground, 30);
    let (saves, hashes) = (
        [land.to_save_against(&level.0), ground.to_save_against(&level.1)].map(Result::unwrap),
        [land.hash(), ground.hash()],
    );
    play(&mut land, &mut ground, 200);
    land.resume_against(&level.0, &saves[0]).unwrap();
    ground.resume_against(&level.1, &saves[1]).unwrap();
    assert_eq!([land.hash(), ground.hash()], hashes);
}

#[test]
fn a_cursor_taken_now_sends_only_what_comes_after() {
    let (mut land, mut ground) = levels();
    play(&mut land, &mut ground, 30);
    let mut cursors = [land.cursor(), ground.cursor()];
    play(&mut land, &mut ground, 200);
    let (mut got, mut due) = (levels(), levels());
    got.0.apply_delta(&land.delta(&mut cursors[0]).unwrap()).unwrap();
    got.1.apply_delta(&ground.delta(&mut cursors[1]).unwrap()).unwrap();
    play(&mut due.0, &mut due.1, 200);
    assert_eq!(got.0.hash(), due.0.hash());
    let marks = |ground: &SoftGround| [1.5, 10.0].map(|x| (ground.depth([x, 10.0]), ground.stain_at([x, 5.0])));
    assert_eq!(marks(&got.1), marks(&due.1));
}

#[test]
fn a_colourless_servers_save_leaves_a_client_its_colours() {
    let (mut client, mut ground) = levels();
    let mut server = client.without_colour();
    play(&mut server, &mut ground, 30);
    client.resume(&server.to_save().unwrap()).unwrap();
    assert_eq!((client.is_solid([30, 100]), client.colour([200, 100])), (false, [120, 80, 40, 255]));
}

#[cfg(feature = "serde")]
#[test]
fn saves_deltas_and_region_hashes_fit_in_a_games_own_message() {
    type Message = (gouge::Save, gouge::Delta, gouge::RegionHashes);
    let land = levels().0;
    let sent: Message = (land.to_save().unwrap(), land.delta_of(&[land.bounds()]).unwrap(), land.region_hashes());
    assert_eq!(serde_json::from_str::<Message>(&serde_json::to_string(&sent).unwrap()).unwrap(), sent);
    let mut bytes = postcard::to_allocvec(&sent).unwrap();
    assert_eq!(postcard::from_bytes::<Message>(&bytes).unwrap(), sent);
    bytes[40] ^= 1;
    assert!(postcard::from_bytes::<Message>(&bytes).is_err());
}
