//! A log gives the same terrain as the calls that it was taken from.

use gouge::internal::{use_avx2, without_simd};
use gouge::{Brush, Catalogue, Edit, EditQueue, GroundRecord, PixelRecord, Presser, Report, Shape, SoftGround};

use super::script::{self, ROCK};
use super::sent;

fn script_hashes() -> [u64; 2] {
    let (mut terrain, mut ground) = (script::terrain(), script::ground());
    terrain.set_hardness(ROCK, 100);
    script::edits().iter().for_each(|edit| drop(terrain.apply(edit)));
    script::steps().iter().for_each(|step| step.apply(&mut ground));
    [terrain.hash(), ground.hash()]
}

/// If these change, logs that players have kept no longer replay.
const PINNED: [u64; 2] = [17_726_833_716_007_388_344, 484_768_111_913_693_735];

#[test]
fn the_script_gives_the_pinned_hashes() {
    assert_eq!(script_hashes(), PINNED);
}

#[test]
fn the_script_gives_the_pinned_hashes_without_simd() {
    assert_eq!(without_simd(script_hashes), PINNED);
}

#[test]
fn simd_is_turned_off_for_one_thread_and_one_call() {
    let usual = use_avx2();
    without_simd(|| {
        without_simd(|| ());
        assert!(!use_avx2());
        assert_eq!(std::thread::spawn(use_avx2).join().unwrap(), usual);
    });
    assert_eq!(use_avx2(), usual);
}

#[test]
fn every_edit_replays_to_the_same_report_and_hash() {
    let summary = |report: Report| {
        let counts = [report.removed(), report.added(), report.painted(), report.debris().pixels().count() as u64];
        (counts, report.bounds(), report.by_material().to_vec())
    };
    let mut stocked = script::catalogue();
    for brush in script::brushes() {
        stocked.add_brush(&brush.rotated(1.0).unwrap());
    }
    let mut here = script::terrain();
    let mut peers = [script::catalogue(), stocked].map(|catalogue| (here.clone(), catalogue));
    here.set_hardness(ROCK, 100);
    for ((peer, catalogue), record) in peers.iter_mut().zip(sent(&PixelRecord::set_hardness(ROCK, 100))) {
        peer.replay(&record, catalogue).unwrap();
    }
    for edit in script::edits() {
        let expected = (summary(here.apply(&edit)), here.hash());
        for ((peer, catalogue), record) in peers.iter_mut().zip(sent(&PixelRecord::from(&edit))) {
            assert_eq!(PixelRecord::from(&record.edit(catalogue).unwrap().unwrap()), PixelRecord::from(&edit));
            assert_eq!((summary(peer.replay(&record, catalogue).unwrap()), peer.hash()), expected, "{edit:?}");
        }
    }
}

#[test]
fn every_press_clear_and_snowfall_replays_to_the_same_hash() {
    let (mut here, catalogue) = (script::ground(), script::catalogue());
    let mut peers = [here.clone(), here.clone()];
    for step in script::steps() {
        let before = here.hash();
        step.apply(&mut here);
        assert_ne!(here.hash(), before, "{:?} did nothing", step.record());
        for (peer, record) in peers.iter_mut().zip(sent(&step.record())) {
            assert_eq!(record, step.record());
            peer.replay(&record, &catalogue).unwrap();
            assert_eq!(peer.hash(), here.hash(), "{record:?}");
        }
    }
}

#[test]
fn a_queue_s_outcomes_make_a_log_of_what_was_applied() {
    let (queue, mut here, mut there) = (EditQueue::new(), script::terrain(), script::terrain());
    queue.carve(Brush::circle(30), [100, 100]);
    queue.carve("missing.png", [200, 100]);
    queue.push(Edit::fill(Brush::rectangle([9, 90]), [100, 100], [1, 2, 3]));
    let log: Vec<PixelRecord> =
        here.update(&queue).iter().filter_map(|done| done.edit.as_ref()).map(Into::into).collect();
    assert_eq!(log.len(), 2);
    for record in &log {
        there.replay(record, &Catalogue::new()).unwrap();
    }
    assert_eq!(there.hash(), here.hash());
}

#[test]
fn a_presser_s_moves_make_a_log_of_its_trail() {
    let [mut here, mut there] = [(); 2].map(|()| SoftGround::new([8.0, 8.0]).unwrap());
    let [mut pressing, mut logging] = [(); 2].map(|()| Presser::new(Shape::sphere(0.2)));
    for at in [[1.0, 0.3, 1.0], [3.0, 0.3, 2.0], [f32::NAN, 0.3, 2.0], [3.0, 0.3, 6.0]] {
        let logged = logging.move_to(at).and_then(|press| there.replay(&GroundRecord::from(&press), &Catalogue::new()));
        assert_eq!(logged.is_ok(), pressing.press(&mut here, at).is_ok());
    }
    assert!(there.depth([3.0, 4.0]) > Some(0.1));
    assert_eq!(there.hash(), here.hash());
}

#[test]
fn a_record_of_edges_sets_each_side() {
    use gouge::{Edges, PixelTerrain};
    let mut terrain = PixelTerrain::blank([8, 8]).unwrap();
    for edges in [Edges::left, Edges::right, Edges::top, Edges::bottom].map(|set| set(Edges::OPEN, true)) {
        let bytes = postcard::to_allocvec(&PixelRecord::set_edges(edges)).unwrap();
        assert_eq!(bytes, [&[2][..], &edges.sides().map(u8::from)].concat());
        terrain.replay(&postcard::from_bytes(&bytes).unwrap(), &Catalogue::new()).unwrap();
        assert_eq!(terrain.edges(), edges);
    }
}
