//! The edit queue, and positions on a camera's screen.

use std::cell::RefCell;
use std::fmt::Debug;

use gouge::{Brush, Camera, Edit, EditQueue, Rect};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use super::{DIRT, dirt};

#[test]
fn edits_from_many_threads_apply_once_each_in_their_order() {
    let (mut terrain, queue, mut outcomes) = (dirt([500, 4]), EditQueue::new(), Vec::new());
    std::thread::scope(|scope| {
        let threads = [0, 1, 2, 3].map(|y| {
            let (queue, dot) = (queue.clone(), Brush::circle(0));
            scope.spawn(move || {
                (0..500).for_each(|x| queue.push_tagged(Edit::carve(&dot, [x, y]), (y * 500 + x) as u64))
            })
        });
        while !threads.iter().all(|thread| thread.is_finished()) {
            outcomes.extend(terrain.update(&queue));
        }
    });
    outcomes.extend(terrain.update(&queue));
    // The sort is stable, so each thread's edits keep the order in which they were applied.
    outcomes.sort_by_key(|outcome| outcome.tag / 500);
    assert!(outcomes.iter().map(|outcome| outcome.tag).eq(0..2000));
    for (i, outcome) in (0..).zip(outcomes) {
        assert_eq!(outcome.result.unwrap().bounds(), Some(Rect::new([i % 500, i / 500], [1, 1])));
    }
}

#[test]
fn edits_apply_in_order_unless_cleared() {
    let (mut terrain, queue, brush) = (dirt([64, 64]), EditQueue::new(), Brush::circle(3));
    queue.carve(&brush, [50, 50]);
    queue.clear();
    queue.carve(&brush, [9, 9]);
    queue.fill(&brush, [9, 9], [0, 0, 200]);
    queue.paint(&brush, [9, 9], [255, 0, 0, 51]);
    assert_eq!((queue.len(), terrain.update(&queue).len(), queue.len()), (3, 3, 0));
    assert_eq!((terrain.colour([9, 9]), terrain.colour([50, 50])), ([51, 0, 160, 255], DIRT));
}

#[test]
fn screen_positions_follow_pan_zoom_and_rotation() {
    let (mut terrain, queue, home) = (dirt([640, 480]), EditQueue::new(), Camera::new([200, 100]));
    let panned = home.with_centre([300.0, 200.0]);
    let turned = panned.with_zoom(2.0).with_rotation(std::f32::consts::FRAC_PI_2);
    let cases = [(home, [140, 60]), (panned, [340, 210]), (panned.with_zoom(4.0), [310, 202]), (turned, [294, 220])];
    cases.iter().for_each(|(camera, _)| queue.carve(Brush::circle(0), camera.at([140, 60])));
    let landed = terrain.update(&queue).into_iter().map(|outcome| outcome.result.unwrap().bounds().unwrap().min());
    assert_eq!(landed.collect::<Vec<_>>(), cases.map(|case| case.1));
    let [x, y] = turned.to_screen([294.75, 220.25]);
    assert!((x - 140.5).abs() < 1e-3 && (y - 60.5).abs() < 1e-3);
}

thread_local!(static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

/// Keeps each thread's events apart. It is set globally, because a scoped subscriber would race
/// with other tests over the interest that `tracing` caches.
struct Log;

impl Subscriber for Log {
    fn event(&self, event: &Event) {
        let mut line = String::new();
        event.record(&mut |field: &Field, value: &dyn Debug| line += &format!("{field}={value:?} "));
        LINES.with_borrow_mut(|lines| lines.push(line));
    }
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }
    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[test]
fn the_log_has_each_position_and_mode() {
    tracing::subscriber::set_global_default(Log).unwrap();
    tracing::callsite::rebuild_interest_cache();
    let queue = EditQueue::new();
    queue.carve(Brush::circle(2), [12, 34]);
    queue.fill(Brush::circle(2), Camera::new([20, 20]).with_centre([50.0, 50.0]).at([1, 2]), DIRT);
    dirt([64, 64]).update(&queue);
    let lines = LINES.take();
    assert_eq!(lines.len(), 2);
    assert!(lines[0].contains(r#"op="carve" x=12 y=34 mode="world""#), "{lines:?}");
    assert!(lines[1].contains(r#"op="fill" x=41 y=42 mode="screen""#), "{lines:?}");
}
