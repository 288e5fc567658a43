//! The GPU's copy of the prints, against the CPU's.

use std::sync::mpsc;

use glam::vec3;
use gouge::{Cursor, Press, Shape};
use gouge_harness::Gpu;
use gouge_wgpu::GroundView;
use gouge_wgpu::internal::resident_bytes;

use super::host::*;

/// A ball's rut between two places.
pub fn rut([x0, z0]: [f32; 2], [x1, z1]: [f32; 2]) -> Press {
    Press::new(&Shape::sphere(0.3), [x1, 0.4, z1]).swept_from([x0, 0.4, z0])
}

/// Ruts across the borders and corners of pages, which are 1.28 m a side, and off the level's edge.
fn trodden() -> Host {
    let mut host = Host::new(flat(40.0), [2.0, 0.3, 2.0]);
    for press in [rut([0.0, 0.0], [3.0, 3.0]), rut([0.5, 2.82], [3.5, 2.82])] {
        host.ground.apply(&press).unwrap();
    }
    host.capture(&[foot(vec3(2.76, 0.0, 1.08))]);
    host
}

#[test]
fn the_surface_equals_the_height_query_at_every_blur() {
    let mut host = trodden();
    for blur in [0.06, 0.0, 0.01, 0.05, 0.16] {
        host.ground.set_blur(blur).unwrap();
        host.assert_agrees(around([2.0, 2.0], 2.0));
        host.ground.apply(&rut([1.0, 0.3 + 20.0 * blur], [1.5, 0.3 + 20.0 * blur])).unwrap();
        host.assert_agrees(around([2.0, 2.0], 2.0));
    }
}

#[test]
fn the_surface_follows_snowfall_and_clears() {
    let (mut host, texels) = (trodden(), around([2.0, 2.0], 2.0));
    host.ground.refill(0.08).unwrap();
    host.assert_agrees(texels);
    host.frame(&[foot(vec3(1.2, 0.15, 1.3))]);
    host.ground.refill(0.03).unwrap();
    host.collect();
    host.assert_agrees(texels);
    host.ground.clear_region([1.28, 0.5], [2.6, 2.56]).unwrap();
    host.assert_agrees(texels);
    host.ground.refill(1.0).unwrap();
    host.assert_agrees(texels);
    host.capture(&[foot(vec3(1.2, 0.15, 1.3))]);
    host.assert_agrees(texels);
    assert!(host.screen.deepest(texels) > 0.14);
    host.ground.clear();
    host.assert_agrees(texels);
}

#[test]
fn prints_outlast_a_trip_of_500_m_on_too_small_a_budget() {
    let mut host = Host::with(small().budget(0), flat(600.0), [2.0, 0.3, 2.0]);
    host.capture(&[foot(vec3(2.0, 0.1, 2.0))]);
    let (home, memory) = (around([2.0, 2.0], 0.6), host.screen.renderer.memory());
    let before = host.screen.sunk(home);
    for x in (4..500).step_by(4).map(|x| x as f32) {
        host.screen.renderer.set_foci([[x, 0.3, 2.0]]).unwrap();
        host.ground.apply(&rut([x, 3.0], [x + 4.0, 3.0])).unwrap();
        host.ground.apply(&rut([x, 4.5], [x + 4.0, 4.5])).unwrap();
        host.capture(&[foot(vec3(x, 0.1, 2.0))]);
    }
    assert!(host.ground.memory() as u64 > memory && host.screen.renderer.memory() == memory);
    assert_eq!(host.screen.deepest(home), 0.0, "the first print was paged out");
    for x in [496.0, 248.0, 2.0] {
        host.screen.renderer.set_foci([[x, 0.3, 2.0]]).unwrap();
        host.assert_agrees(around([x, 2.0], 1.5));
        assert!(host.ground.depth([x, 2.0]).unwrap() > 0.19);
    }
    assert!(before.iter().any(|&sunk| sunk > 0.19));
    // The page comes back in another slot, where the sampler's coordinates round differently.
    let change = before.iter().zip(host.screen.sunk(home)).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(change < 1e-5, "{change}");
}

#[test]
fn another_level_has_none_of_the_last_ones_prints() {
    let mut host = trodden();
    host.frame(&[foot(vec3(1.0, 0.1, 2.0))]);
    host.ground = flat(40.0);
    host.frame(&[]);
    host.collect();
    assert_eq!((host.ground.hash(), host.screen.deepest(around([2.0, 2.0], 2.0))), (flat(40.0).hash(), 0.0));
}

#[test]
fn an_old_trail_neither_fades_nor_spreads_beside_a_standing_character() {
    let (mut host, texels) = (trodden(), around([2.0, 2.0], 2.0));
    let feet = [foot(vec3(2.0, 0.1, 1.4))];
    host.capture(&feet);
    host.settle(&[]);
    let before = (host.ground.hash(), host.screen.sunk(texels));
    (0..300).for_each(|_| host.capture(&feet));
    assert!(before == (host.ground.hash(), host.screen.sunk(texels)));
}

#[test]
fn a_recreated_device_is_restored_from_the_cpu_copy() {
    let (mut host, view) = (trodden(), camera(vec3(2.0, 2.0, 5.0), vec3(2.0, 0.0, 2.0), 1.0).1);
    let before = host.look(view);
    host.cursor = Cursor::new();
    host.screen = Screen::new(&Gpu::open().unwrap(), small(), host.ground.changes(&mut host.cursor));
    host.screen.renderer.set_foci([[2.0, 0.3, 2.0]]).unwrap();
    let after = host.look(view);
    assert!(before.depths.iter().zip(&after.depths).all(|(a, b)| (a - b).abs() <= 1e-4 * a));
    host.assert_agrees(around([2.0, 2.0], 2.0));
}

#[test]
fn another_thread_can_draw_a_frame_behind() {
    let Host { mut ground, mut cursor, mut screen } = trodden();
    let ((packets, inbox), (outbox, prints)) = (mpsc::sync_channel(1), mpsc::channel());
    let drawing = std::thread::spawn(move || {
        for (changes, feet) in inbox {
            let feet: Option<_> = feet;
            screen.frame(changes, feet.as_slice(), &[]);
            screen.gpu.wait();
            outbox.send(screen.renderer.take_captures()).unwrap();
        }
        screen
    });
    for step in 0..12 {
        let x = 1.0 + 0.5 * step as f32;
        ground.merge(prints.try_iter().flatten());
        ground.apply(&rut([x, 5.0], [x + 0.5, 5.0])).unwrap();
        if step == 4 {
            ground.clear();
        }
        packets.send((ground.changes(&mut cursor), Some(foot(vec3(x, 0.1, 4.0))))).unwrap();
    }
    drop(packets);
    ground.merge(prints.iter().flatten());
    let mut host = Host { ground, cursor, screen: drawing.join().unwrap() };
    host.collect();
    assert!((0..12).all(|step| (host.ground.depth([1.0 + 0.5 * step as f32, 4.0]).unwrap() > 0.0) == (step >= 4)));
    host.assert_agrees(around([4.0, 4.0], 3.5));
}

#[test]
fn an_idle_frame_uploads_nothing() {
    let mut host = trodden();
    let views: [GroundView; 1] = [camera(vec3(2.0, 2.0, 5.0), vec3(2.0, 0.0, 2.0), 1.0).1];
    assert!(host.screen.renderer.uploaded() > 0);
    // A capture's pages are held for some frames, and letting them go alters the table.
    (0..20).for_each(|_| host.settle(&views));
    for _ in 0..20 {
        host.settle(&views);
        assert_eq!(host.screen.renderer.uploaded(), 0);
    }
}

#[test]
fn memory_stays_within_the_budget() {
    for budget in [5_100_000, 9_999_999, 40_000_000] {
        let memory = Host::with(small().budget(budget), flat(16384.0), [0.0; 3]).screen.renderer.memory();
        assert!((budget * 4 / 5..=budget).contains(&memory), "{memory} of {budget}");
    }
}

/// What a view from above shows of the ground round a place that is far from the focus.
fn far_heights(host: &mut Host, place: [f32; 2]) -> Vec<f32> {
    let picture = host.look(overhead(place, 2.0, [2.0, 0.3, 2.0]));
    (0..SIDE * SIDE).map(|pixel| picture.height(pixel)).collect()
}

#[test]
fn a_far_print_fills_with_snow_and_goes_when_it_is_cleared() {
    let mut host = Host::new(flat(40.0), [2.0, 0.3, 2.0]);
    let deepest = |host: &mut Host| LAYER - far_heights(host, [30.0, 2.0]).into_iter().fold(LAYER, f32::min);
    // The second print keeps the coarse pages resident when the first has gone.
    for z in [2.0, 4.6] {
        host.ground.press(&Shape::cuboid([0.5, 0.2, 0.4]), [30.0, LAYER, z]).unwrap();
    }
    let fresh = deepest(&mut host);
    host.ground.refill(0.1).unwrap();
    let filled = deepest(&mut host);
    assert!(fresh > 0.12 && filled < 0.6 * fresh && filled > 0.05, "{fresh}, then {filled}");
    // The tile goes in the same packet as the snow that fills it.
    host.ground.refill(0.15).unwrap();
    host.ground.clear_region([28.0, 0.0], [32.0, 3.84]).unwrap();
    assert!(deepest(&mut host) < 1e-3);
}

#[test]
fn a_page_that_did_not_fit_takes_the_slot_of_one_that_is_cleared() {
    let mut host = Host::with(small().budget(0), flat(40.0), [8.0, 0.3, 8.0]);
    for row in 0..9 {
        let z = 3.2 + 1.28 * row as f32;
        host.ground.apply(&rut([3.0, z], [12.0, z])).unwrap();
    }
    let outlier = around([15.9, 8.3], 0.3);
    host.ground.apply(&rut([15.8, 8.3], [16.0, 8.3])).unwrap();
    host.settle(&[]);
    assert_eq!(host.screen.deepest(outlier), 0.0, "nearer pages have every slot");
    host.ground.clear_region([0.0, 0.0], [14.08, 40.0]).unwrap();
    host.assert_agrees(outlier);
}

#[test]
fn the_pages_of_a_capture_that_pressed_nothing_are_let_go() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    host.capture(&[foot(vec3(2.0, 0.5, 2.0))]);
    assert!(resident_bytes(&host.screen.renderer) > 0);
    (0..20).for_each(|_| host.frame(&[]));
    assert_eq!(resident_bytes(&host.screen.renderer), 0);
}

#[test]
fn pacing_at_the_edge_of_a_pages_range_loads_nothing_again() {
    let mut host = Host::new(flat(80.0), [2.0, 0.3, 2.0]);
    host.ground.apply(&rut([2.0, 2.0], [40.0, 2.0])).unwrap();
    let mut resident_from = |x: f32| {
        host.screen.renderer.set_foci([[x, 0.3, 2.0]]).unwrap();
        host.settle(&[]);
        resident_bytes(&host.screen.renderer)
    };
    let (home, away) = (resident_from(2.0), resident_from(3.3));
    assert!(away > home, "the step brings more of the rut into range");
    assert_eq!(resident_from(2.0), away, "its pages linger");
}
