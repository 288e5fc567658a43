use std::collections::BTreeSet;
use std::net::UdpSocket;
use std::sync::LazyLock;
use std::time::Instant;

use fastrand::Rng;
use ggrs::SessionBuilder;
use gouge::{Brush, Cursor, samples};

use super::timeline::{Rules, Timeline};
use super::*;
use crate::arena::game::{Button, Event, Input, Weapon, Worm};

const ANY_PORT: &str = "127.0.0.1:0";
/// Made once: on a slow machine, that takes longer than a peer waits.
static CAVES: LazyLock<PixelTerrain> = LazyLock::new(samples::caves);

#[test]
fn ggrs_finds_no_desync_in_2000_frames_of_fighting_and_each_event_is_shown_once() {
    let level = CAVES.clone();
    let mut session = SessionBuilder::<Rules>::new().with_check_distance(7).start_synctest_session().unwrap();
    let (mut timeline, mut game, mut straight) =
        (Timeline::new(&level), Game::new(level.clone(), 0), Game::new(level.clone(), 0));
    let (mut removed, mut hurts, mut deaths) = (0, 0, 0);
    for frame in 0..2000 {
        let inputs = [0, 1].map(|player| bot::input(&game, player));
        (0..2).for_each(|player| session.add_local_input(player, inputs[player]).unwrap());
        let shown = timeline.obey(&mut game, session.advance_frame().unwrap()).unwrap();
        if straight.is_over() {
            straight.rematch(&level);
        }
        let due = straight.step(inputs);
        assert!(shown.iter().map(std::mem::discriminant).eq(due.iter().map(std::mem::discriminant)));
        assert_eq!(game.hash(), straight.hash(), "frame {frame}");
        for event in shown {
            match event {
                Event::Blast { report, .. } => removed += report.removed(),
                Event::Hurt { .. } => hurts += 1,
                Event::Died { .. } => deaths += 1,
                _ => {}
            }
        }
    }
    assert!(timeline.rollbacks > 1900 && removed > 10_000 && hurts > 5, "{removed} pixels, {hurts} hits");
    assert!(deaths > 0);
}

#[test]
fn rolling_back_eight_frames_of_a_large_level_touches_only_the_changed_tiles() {
    let mut level = PixelTerrain::builder().size([4096, 4096]).solid([120, 80, 40]).build().unwrap();
    level.carve(&Brush::circle(16), [1024, 1024]);
    level.carve(&Brush::circle(16), [3040, 3040]);
    let mut game = Game::new(level, 0);
    for (worm, at) in game.worms.iter_mut().zip([1024.0, 3040.0]) {
        (worm.at, worm.weapon, worm.reloads) = ([at; 2].into(), Weapon::Rocket, [0; 6]);
    }
    let saved = game.snapshot();
    let fire = Input::default().with(Button::Fire, true).with(Button::Dig, true);
    (0..8).for_each(|_| drop(game.step([fire; 2])));

    let around = |worm: &Worm| {
        let [x, y] = worm.at.as_ivec2().to_array();
        (y - 200..y + 200).flat_map(move |y| (x - 200..x + 200).map(move |x| [x, y]))
    };
    let differs = |&at: &[i32; 2]| game.terrain.colour(at) != saved.terrain.colour(at);
    let changed: BTreeSet<_> =
        saved.worms.iter().flat_map(around).filter(differs).map(|at| at.map(|v| v / 64)).collect();
    assert!((2..=18).contains(&changed.len()), "{changed:?}");

    let mut cursor = Cursor::new();
    game.terrain.changes(&mut cursor);
    game.restore(&saved);
    let changes = game.terrain.changes(&mut cursor);
    assert!(!changes.is_whole());
    assert_eq!(changes.rects().map(|rect| rect.min().map(|v| v / 64)).collect::<BTreeSet<_>>(), changed);
    assert_eq!(game.hash(), saved.hash());
}

#[test]
fn a_win_leads_to_a_rematch_on_fresh_land() {
    let level = CAVES.clone();
    let mut session = SessionBuilder::<Rules>::new().with_check_distance(3).start_synctest_session().unwrap();
    let (mut timeline, mut game) = (Timeline::new(&level), Game::new(level.clone(), 0));
    game.terrain.fill(&Brush::circle(5), [20, 20], [1, 2, 3]);
    game.scores = [5, 0];
    for _ in 0..260 {
        (0..2).for_each(|player| session.add_local_input(player, Input::default()).unwrap());
        timeline.obey(&mut game, session.advance_frame().unwrap());
    }
    assert_eq!((game.scores, game.won), ([0, 0], None));
    assert_eq!(game.terrain.colour([20, 20]), level.colour([20, 20]));
}

/// Stands between two peers, and drops, delays, reorders and damages what they send.
struct BadLine {
    socket: UdpSocket,
    /// The host, and the joiner once it has called.
    ends: [SocketAddr; 2],
    random: Rng,
    /// Each with the number of turns left to wait.
    held: Vec<(u32, SocketAddr, Vec<u8>)>,
    dropped: u32,
}

impl BadLine {
    fn turn(&mut self) {
        let mut buffer = [0; 2048];
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            if from != self.ends[0] {
                self.ends[1] = from;
            }
            let (to, mut bytes) = (self.ends[usize::from(from == self.ends[0])], buffer[..length].to_vec());
            match self.random.u32(..20) {
                0 | 1 => {
                    self.dropped += 1;
                    continue;
                }
                2 => bytes[self.random.u32(..length as u32) as usize] ^= 1 << self.random.u32(..8),
                3 => bytes.truncate(self.random.u32(..length as u32) as usize),
                _ => {}
            }
            self.held.push((2 + self.random.u32(..5), to, bytes));
        }
        self.held.iter_mut().for_each(|(turns, ..)| *turns -= 1);
        for (_, to, bytes) in self.held.extract_if(.., |(turns, ..)| *turns == 0) {
            self.socket.send_to(&bytes, to).unwrap();
        }
    }
}

struct Table {
    peers: Vec<(Peer, Game)>,
    line: BadLine,
    began: Instant,
}

impl Table {
    /// A host and a joiner that have met over a bad line.
    fn new() -> Table {
        let (level, socket) = (CAVES.clone(), UdpSocket::bind(ANY_PORT).unwrap());
        socket.set_nonblocking(true).unwrap();
        let roles = [Role::Host(ANY_PORT.parse().unwrap()), Role::Join(socket.local_addr().unwrap())];
        let peers = Vec::from(roles.map(|role| (Peer::new(role, &level).unwrap(), Game::new(level.clone(), 0))));
        let ends = [peers[0].0.address().unwrap(); 2];
        let line = BadLine { socket, ends, random: Rng::with_seed(6), held: Vec::new(), dropped: 0 };
        let mut table = Table { peers, line, began: Instant::now() };
        while !table.peers.iter().all(|(peer, _)| peer.is_playing()) {
            table.turn().unwrap();
        }
        table
    }

    fn turn(&mut self) -> Result<()> {
        assert!(self.began.elapsed().as_secs() < 120, "the game hangs");
        std::thread::sleep(Duration::from_millis(1));
        self.line.turn();
        for (player, (peer, game)) in self.peers.iter_mut().enumerate() {
            let input = bot::input(game, player % 2);
            peer.step(game, input)?;
        }
        Ok(())
    }

    fn failure(&mut self) -> String {
        std::iter::repeat_with(|| self.turn()).find_map(Result::err).unwrap().to_string()
    }
}

#[test]
fn two_peers_on_a_bad_line_roll_back_and_end_on_one_hash() {
    let mut table = Table::new();
    while table.peers.iter().any(|(peer, _)| peer.agreed().is_none()) {
        table.turn().unwrap();
    }
    assert_eq!(table.peers[0].0.agreed(), table.peers[1].0.agreed());
    assert!(table.line.dropped > 50, "{}", table.line.dropped);
    for (peer, game) in &table.peers {
        assert!(peer.rollbacks() > 20, "{}", peer.rollbacks());
        assert!(game.tick >= 600 && game.terrain.counts() != CAVES.counts());
    }
}

#[test]
fn land_that_differs_is_reported_as_a_desync() {
    let mut table = Table::new();
    // Often enough that no rollback takes it back.
    let failure = loop {
        table.peers[1].1.terrain.fill(&Brush::circle(5), [20, 20], [1, 2, 3]);
        if let Err(failure) = table.turn() {
            break failure.to_string();
        }
    };
    assert!(failure.contains("out of sync"), "{failure}");
}

#[test]
fn a_peer_that_leaves_is_reported() {
    let mut table = Table::new();
    table.peers.pop();
    assert!(table.failure().ends_with("left"));
}

#[test]
fn a_peer_that_falls_silent_is_reported() {
    let mut table = Table::new();
    let (host, game) = &mut table.peers[0];
    host.step(game, Input::default()).unwrap();
    host.heard -= 2 * peer::PATIENCE;
    assert!(host.step(game, Input::default()).unwrap_err().to_string().contains("lost the peer"));
}

#[test]
fn a_third_player_is_turned_away() {
    let (mut table, level) = (Table::new(), CAVES.clone());
    let third = Peer::new(Role::Join(table.line.ends[0]), &level).unwrap();
    table.peers.push((third, Game::new(level, 0)));
    let failure = table.failure();
    assert!(failure.contains("already has a peer"), "{failure}");
}

#[test]
fn with_no_address_both_roles_keep_to_loopback() {
    #[derive(clap::Parser)]
    struct Line {
        #[command(flatten)]
        net: Arguments,
    }
    let parse = |flag| <Line as clap::Parser>::parse_from(["arena", flag]).net;
    assert_eq!([parse("--host").host, parse("--join").join], ["127.0.0.1:7460".parse().ok(); 2]);
    assert_eq!(address("::1"), Ok("[::1]:7460".parse().unwrap()));
}
