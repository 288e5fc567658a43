//! Deltas between peers, against per-pixel reads.

use gouge::internal::hash2;
use gouge::{Brush, Cursor, Edges, Error, Image, Layer, PixelTerrain, Rect};
use proptest::prelude::*;

use super::edits::{assert_same, level, steps};
use super::{DIRT, dirt, pixels};

/// Colours that do not compress.
fn speckled() -> PixelTerrain {
    let colour = |[x, y]: [u32; 2]| (hash2(x as i32, y as i32, 1) | 0xff << 24).to_le_bytes();
    PixelTerrain::from_image(&Image::from_fn([256, 256], colour).unwrap())
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn clients_follow_edits_and_undo_and_a_late_joiner_sees_the_same_land(mut model in level(), steps in steps()) {
        let (mut server, first) = (model.build(), model.clone());
        let (level, mut sent, mut clients) = (server.snapshot(), Cursor::new(), vec![dirt([3, 3])]);
        for (frame, step) in steps.iter().enumerate() {
            server.apply(&step.edit());
            model.apply(step);
            if frame == 6 {
                server.restore(&level);
                model = first.clone();
            }
            let delta = server.delta(&mut sent).unwrap();
            clients.iter_mut().for_each(|client| client.apply_delta(&delta).unwrap());
            if frame == steps.len() / 2 {
                clients.push(first.build());
                clients[1].apply_delta(&server.delta_against(&level).unwrap()).unwrap();
            }
            clients.iter().for_each(|client| assert_same(client, &model));
            assert!(clients.iter().all(|client| client.hash() == server.hash()));
        }
    }

    #[test]
    fn region_hashes_find_exactly_what_diverged_and_a_delta_repairs_it(model in level(), steps in steps()) {
        let mut peers = [(model.build(), model.clone()), (model.build(), model)];
        for (turn, step) in steps.iter().enumerate() {
            peers[turn % 2].0.apply(&step.edit());
            peers[turn % 2].1.apply(step);
        }
        let [(server, truth), (mut client, astray)] = peers;
        let regions = server.differences(&client.region_hashes()).unwrap();
        let differing = |rect: Rect| pixels(rect).filter(|&at| truth.get(at) != astray.get(at)).count();
        assert!(regions.iter().all(|&region| differing(region) > 0));
        assert_eq!(regions.iter().map(|&region| differing(region)).sum::<usize>(), differing(server.bounds()));
        client.apply_delta(&server.delta_of(&regions).unwrap()).unwrap();
        assert_same(&client, &truth);
    }

    #[test]
    fn a_server_without_colour_leads_coloured_clients_and_the_reverse(mut model in level(), steps in steps()) {
        let (level, mut first) = (model.build(), model.clone());
        let (mut server, mut painter) = (level.without_colour(), level.clone());
        let (mut client, mut bare, mut cursors) = (level.clone(), server.clone(), [Cursor::new(), Cursor::new()]);
        for step in &steps {
            server.apply(&step.edit());
            painter.apply(&step.edit());
            model.apply(step);
            // Rock that is erased loses its colour, even if more is put in its place.
            for (was, cell) in first.cells.iter_mut().zip(&model.cells) {
                was.layer = was.layer.filter(|&layer| layer != Layer::Indestructible || cell.layer == Some(layer));
            }
            client.apply_delta(&server.delta(&mut cursors[0]).unwrap()).unwrap();
            bare.apply_delta(&painter.delta(&mut cursors[1]).unwrap()).unwrap();
        }
        assert_eq!(bare.hash(), server.hash());
        let mut joiner = level.clone();
        joiner.apply_delta(&server.delta_against(&level.without_colour()).unwrap()).unwrap();
        for peer in [&client, &joiner] {
            assert!(server.differences(&peer.without_colour().region_hashes()).unwrap().is_empty());
            for at in pixels(peer.bounds()) {
                let (cell, was, colour) = (model.get(at), first.get(at), peer.colour(at));
                assert_eq!((peer.layer(at), peer.material(at)), (cell.layer, cell.material));
                assert!(cell.layer.is_none() || colour[3] > 0, "invisible land at {at:?}");
                assert!(was.layer != Some(Layer::Indestructible) || colour == was.colour);
            }
        }
        let kept = |&at: &[i32; 2]| first.get(at).layer.is_some() && joiner.is_solid(at);
        assert!(pixels(level.bounds()).filter(kept).all(|at| joiner.colour(at) == level.colour(at)));
    }
}

#[test]
fn a_carve_sends_no_colours_and_paint_only_its_own() {
    let (mut server, mut sent) = (speckled(), Cursor::new());
    assert!(server.delta(&mut sent).unwrap().as_bytes().len() > 150_000);
    server.carve(&Brush::circle(32), [128, 128]);
    assert!(server.delta(&mut sent).unwrap().as_bytes().len() < 500);
    server.paint(&Brush::rectangle([10, 10]), [30, 30], [0, 0, 0, 100]);
    assert!(server.delta(&mut sent).unwrap().as_bytes().len() < 700);
}

#[test]
fn a_cursor_moved_by_another_reader_assumes_no_colours() {
    let (mut server, mut sent) = (speckled(), Cursor::new());
    let before = server.snapshot();
    server.delta(&mut sent).unwrap();
    server.paint(&Brush::circle(9), [30, 30], DIRT);
    let mut client = server.clone();
    server.changes(&mut sent);
    server.restore(&before);
    client.apply_delta(&server.delta(&mut sent).unwrap()).unwrap();
    assert_eq!(client.hash(), before.hash());
}

#[test]
fn a_wrongly_predicted_carve_is_undone_by_the_next_delta_of_its_tile() {
    let (mut server, mut client, mut sent, mut seen) = (speckled(), dirt([1, 1]), Cursor::new(), Cursor::new());
    client.apply_delta(&server.delta(&mut sent).unwrap()).unwrap();
    client.carve(&Brush::circle(9), [20, 20]);
    client.changes(&mut seen);
    server.carve(&Brush::circle(9), [40, 40]);
    server.set_edges(Edges::SOLID);
    client.apply_delta(&server.delta(&mut sent).unwrap()).unwrap();
    assert_eq!((client.hash(), client.edges()), (server.hash(), Edges::SOLID));
    assert_eq!(Vec::from_iter(client.changes(&mut seen).rects()), [Rect::new([0, 0], [64, 64])]);
}

#[test]
fn a_delta_for_another_level_is_refused() {
    let (server, mut client) = (speckled(), dirt([256, 256]));
    assert!(matches!(client.apply_delta(&server.delta_against(&server).unwrap()), Err(Error::WrongLevel { .. })));
    let everywhere = Rect::new([-1000, -1000], [1 << 30; 2]);
    let smaller = dirt([100, 256]).delta_of(&[everywhere, everywhere]).unwrap();
    assert!(matches!(client.apply_delta(&smaller), Err(Error::Invalid { .. })));
    assert_eq!(client.hash(), dirt([256, 256]).hash());
}

#[test]
fn a_colourless_servers_carve_takes_the_soft_rim_that_touched_it() {
    let rim = [0, 200, 0, 60];
    let colour = |[_, y]: [u32; 2]| if y < 10 { rim } else { DIRT };
    let mut client = PixelTerrain::from_image(&Image::from_fn([64, 64], colour).unwrap());
    let mut server = client.without_colour();
    server.carve(&Brush::rectangle([10, 10]), [30, 12]);
    client.apply_delta(&server.delta_of(&[server.bounds()]).unwrap()).unwrap();
    assert_eq!([[30, 9], [30, 8], [50, 9]].map(|at| client.colour(at)), [[0; 4], rim, rim]);
}
