//! Stains as they are drawn, held against `stain_at`.

use gouge::Brush;

use super::host::*;
use super::looks::place_of;
use super::pages::rut;

const BLOOD: [u8; 4] = [150, 0, 0, 255];
/// Four pages meet here, at every level up to the second.
const CORNER: [f32; 2] = [5.12, 5.12];

fn stained() -> Host {
    let mut host = Host::new(flat(200.0), [5.0, 0.3, 5.0]);
    host.ground.stain(&Brush::circle(30), [5.2, 5.0], BLOOD).unwrap();
    host
}

fn look(host: &mut Host, [x, z]: [f32; 2], side: f32) -> Vec<[u8; 4]> {
    host.screen.renderer.set_foci([[x, 0.3, z]]).unwrap();
    host.look(overhead([x, z], side, [x, 1.0, z])).colours
}

fn is_red([red, green, ..]: [u8; 4]) -> bool {
    red / 2 > green
}

#[test]
fn a_stain_shows_where_it_was_painted_with_no_seam_at_any_level() {
    let mut host = stained();
    host.ground.stain(&Brush::circle(120), [7.0, 8.0], BLOOD).unwrap();
    for side in [2.0, 5.0, 10.0] {
        let (margin, mut red) = (0.02 + 2.5 * side / SIDE as f32, 0);
        for (pixel, colour) in look(&mut host, CORNER, side).into_iter().enumerate() {
            let [x, z] = place_of(pixel, CORNER, side);
            let near = (0..9).map(|i| [x + (i % 3 - 1) as f32 * margin, z + (i / 3 - 1) as f32 * margin]);
            let mut expected = near.map(|place| host.ground.stain_at(place) == Some(BLOOD));
            assert!(expected.any(|stained| stained == is_red(colour)), "{colour:?} at {x}, {z} in {side} m");
            red += usize::from(is_red(colour));
        }
        assert!(red > 2000, "{red}");
    }
}

#[test]
fn a_stain_fades_under_snow_and_a_restore_brings_it_back() {
    let clean = look(&mut Host::new(flat(200.0), [0.0; 3]), CORNER, 6.0);
    let mut host = stained();
    let (fresh, snapshot) = (look(&mut host, CORNER, 6.0), host.ground.snapshot());
    host.ground.refill(0.025).unwrap();
    let (half, middle) = (look(&mut host, CORNER, 6.0), SIDE * SIDE / 2 + SIDE / 2);
    assert!(fresh[middle][1] + 20 < half[middle][1] && half[middle][1] + 10 < clean[middle][1]);
    host.ground.refill(0.05).unwrap();
    let hidden = look(&mut host, CORNER, 6.0);
    assert!(hidden.iter().zip(&clean).all(|(a, b)| a[1].abs_diff(b[1]) <= 2));
    host.ground.restore(&snapshot);
    assert!(look(&mut host, CORNER, 6.0) == fresh);
}

#[test]
fn fading_costs_a_frame_the_same_however_much_is_stained() {
    let mut host = stained();
    host.ground.stain(&Brush::rectangle([900, 900]), [10.0, 10.0], BLOOD).unwrap();
    host.settle(&[]);
    for _ in 0..10 {
        host.ground.refill(0.001).unwrap();
        host.frame(&[]);
        let uploaded = host.screen.renderer.uploaded();
        assert!((1..400_000).contains(&uploaded), "{uploaded}");
    }
}

#[test]
fn stains_share_the_budget_from_the_first_on_and_come_back_after_eviction() {
    let mut host = Host::new(flat(200.0), [5.0, 0.3, 5.0]);
    host.ground.apply(&rut([4.0, 4.0], [6.0, 5.0])).unwrap();
    let memory = host.screen.renderer.memory();
    host.assert_agrees(around(CORNER, 1.0));
    assert_eq!(host.screen.renderer.memory(), memory);
    host.ground.stain(&Brush::circle(30), CORNER, BLOOD).unwrap();
    host.assert_agrees(around(CORNER, 1.0));
    let home = look(&mut host, CORNER, 2.0);
    assert!(home.iter().any(|&colour| is_red(colour)));

    // Four times as many tiles as there are pages.
    host.ground.stain(&Brush::circle(500), [150.0, 150.0], [0, 0, 150, 255]).unwrap();
    assert!(look(&mut host, [150.0, 150.0], 6.0).iter().all(|[_, green, blue, _]| blue / 2 > *green));
    assert!(look(&mut host, CORNER, 2.0) == home);
    assert!(host.screen.renderer.memory() <= 8_000_000);
}
