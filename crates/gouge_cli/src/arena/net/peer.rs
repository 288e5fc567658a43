//! One end of a game between two processes: meeting, playing and parting.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow, bail, ensure};
use ggrs::{DesyncDetection, Frame, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState};
use gouge::PixelTerrain;
use xxhash_rust::xxh3::xxh3_64;

use super::Role;
use super::port::{Packet, Port, Terms};
use super::timeline::{CHECKPOINT, PREDICTION, Rules, Timeline};
use crate::arena::game::{Event, Game, Input};

/// How long a silent peer is waited for.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Between two sendings of a packet that wants an answer.
const RETRY: Duration = Duration::from_millis(50);
/// Nothing answers a goodbye, so it is sent this many times.
const GOODBYES: usize = 8;

pub struct Peer {
    role: Role,
    port: Port,
    terms: Terms,
    /// The other end, and the session with it, once the two have met.
    session: Option<(SocketAddr, P2PSession<Rules>)>,
    timeline: Timeline,
    status: String,
    pub(super) heard: Instant,
    asked: Instant,
    /// Steps to sit out, so that the other end catches up.
    rest: u32,
    /// The confirmed hashes at the checkpoint.
    ours: Option<u64>,
    theirs: Option<u64>,
    left: bool,
}

impl Peer {
    pub fn new(role: Role, level: &PixelTerrain) -> Result<Peer> {
        let mut peer = Peer {
            role,
            port: match role {
                Role::Host(address) => Port::bind(address)?,
                Role::Join(host) => Port::toward(host)?,
            },
            terms: Terms { version: xxh3_64(env!("CARGO_PKG_VERSION").as_bytes()), level: level.hash() },
            session: None,
            timeline: Timeline::new(level),
            status: String::new(),
            heard: Instant::now(),
            asked: Instant::now(),
            rest: 0,
            ours: None,
            theirs: None,
            left: false,
        };
        peer.say(match role {
            Role::Host(_) => format!("waiting for a peer on {}", peer.address()?),
            Role::Join(host) => format!("calling the host at {host}"),
        });
        Ok(peer)
    }

    pub fn address(&self) -> Result<SocketAddr> {
        self.port.address()
    }

    /// The latest news, which also went to stderr.
    pub fn status(&self) -> &str {
        &self.status
    }

    pub fn is_playing(&self) -> bool {
        self.session.as_ref().is_some_and(|(_, session)| session.current_state() == SessionState::Running)
    }

    pub fn rollbacks(&self) -> u32 {
        self.timeline.rollbacks
    }

    /// The hash at the checkpoint, once both ends have confirmed it.
    pub fn agreed(&self) -> Option<u64> {
        self.ours.filter(|_| self.ours == self.theirs)
    }

    /// Plays a frame if the other end allows, and then returns what is new to show. An error ends the game.
    pub fn step(&mut self, game: &mut Game, input: Input) -> Result<Option<Vec<Event>>> {
        self.poll()?;
        let resting = self.rest > 0;
        self.rest = self.rest.saturating_sub(1);
        let playing = self.is_playing() && !resting;
        let Some((_, session)) = self.session.as_mut().filter(|_| playing) else { return Ok(None) };
        session.add_local_input(self.role.player(), input)?;
        let events = self.timeline.obey(game, session.advance_frame()?);
        // Only here is every input that has arrived also played.
        if session.confirmed_frame() >= CHECKPOINT {
            self.ours = self.timeline.checkpoint;
        }
        Ok(events)
    }

    fn say(&mut self, status: String) {
        if self.status != status {
            eprintln!("gouge: {status}");
            self.status = status;
        }
    }

    fn other(&self) -> Option<SocketAddr> {
        match self.role {
            Role::Host(_) => self.session.as_ref().map(|(other, _)| *other),
            Role::Join(host) => Some(host),
        }
    }

    fn poll(&mut self) -> Result<()> {
        // A step late, so that a bot with no window first sees the hash that came with the goodbye.
        if let Some(other) = self.other().filter(|_| self.left) {
            bail!("the peer at {other} left");
        }
        for (from, packet) in self.port.receive() {
            self.read(from, packet)?;
        }
        let Some(other) = self.other() else { return Ok(()) };
        let (silent, due) = (self.heard.elapsed() > PATIENCE, self.asked.elapsed() > RETRY);
        if due {
            self.asked = Instant::now();
        }
        let Some((_, session)) = &mut self.session else {
            ensure!(!silent, "no host answers at {other}");
            if due {
                self.port.send(&Packet::Join(self.terms), other);
            }
            return Ok(());
        };
        ensure!(!silent, "lost the peer at {other}: nothing heard for {} s", PATIENCE.as_secs());
        match (self.ours, self.theirs) {
            (Some(ours), None) if due => self.port.send(&Packet::Reached(ours, true), other),
            (Some(ours), Some(theirs)) if ours != theirs => return Err(self.desync(CHECKPOINT, other)),
            _ => {}
        }
        session.poll_remote_clients();
        for event in session.events().collect::<Vec<_>>() {
            match event {
                GgrsEvent::Synchronizing { .. } => {}
                GgrsEvent::Synchronized { .. } | GgrsEvent::NetworkResumed { .. } => {
                    self.say(format!("playing with {other}"));
                }
                GgrsEvent::NetworkInterrupted { .. } => self.say(format!("{other} has gone quiet")),
                GgrsEvent::WaitRecommendation { skip_frames } => self.rest = skip_frames,
                GgrsEvent::Disconnected { .. } => bail!("lost the peer at {other}"),
                GgrsEvent::DesyncDetected { frame, .. } => return Err(self.desync(frame, other)),
            }
        }
        Ok(())
    }

    fn read(&mut self, from: SocketAddr, packet: Packet) -> Result<()> {
        let (known, met) = (self.other() == Some(from), self.session.is_some());
        if known {
            self.heard = Instant::now();
        }
        match (self.role, packet) {
            (Role::Host(_), Packet::Join(_)) if met && !known => self.port.send(&Packet::Full, from),
            (Role::Host(_), Packet::Join(terms)) => {
                self.port.send(&Packet::Offer(self.terms), from);
                match self.objection(terms) {
                    _ if met => {}
                    Some(why) => self.say(format!("refused {from}, which {why}; waiting on {}", self.address()?)),
                    None => self.meet(from)?,
                }
            }
            _ if !known => {}
            (Role::Join(_), Packet::Offer(terms)) if !met => match self.objection(terms) {
                Some(why) => bail!("the host at {from} {why}"),
                None => self.meet(from)?,
            },
            (Role::Join(_), Packet::Full) if !met => bail!("the host at {from} already has a peer"),
            (_, Packet::Game(message)) if met => self.port.pass_to_ggrs(from, message),
            (_, Packet::Reached(theirs, wants_ours)) => {
                self.theirs = Some(theirs);
                if let Some(ours) = self.ours.filter(|_| wants_ours) {
                    self.port.send(&Packet::Reached(ours, false), from);
                }
            }
            (_, Packet::Desync(frame)) => return Err(self.desync(frame, from)),
            (_, Packet::Left(theirs)) => (self.theirs, self.left) = (theirs, true),
            _ => {}
        }
        Ok(())
    }

    /// Tells the other end too, which might otherwise hear only the goodbye.
    fn desync(&self, frame: Frame, other: SocketAddr) -> Error {
        (0..GOODBYES).for_each(|_| self.port.send(&Packet::Desync(frame), other));
        anyhow!("out of sync with {other}: the two games differ at frame {frame}")
    }

    fn objection(&self, theirs: Terms) -> Option<String> {
        if theirs.version != self.terms.version {
            return Some(format!("runs another version of gouge than {}", env!("CARGO_PKG_VERSION")));
        }
        let [there, here] = [theirs.level, self.terms.level];
        (there != here).then(|| format!("has another level (hash {there:016x}, but {here:016x} here)"))
    }

    fn meet(&mut self, other: SocketAddr) -> Result<()> {
        let session = SessionBuilder::new()
            .with_max_prediction_window(PREDICTION)
            .with_input_delay(1)
            .with_desync_detection_mode(DesyncDetection::On { interval: 30 })
            .with_disconnect_notify_delay(PATIENCE / 5)
            .with_disconnect_timeout(PATIENCE)
            .add_player(PlayerType::Local, self.role.player())?
            .add_player(PlayerType::Remote(other), 1 - self.role.player())?
            .start_p2p_session(self.port.clone())?;
        (self.session, self.heard) = (Some((other, session)), Instant::now());
        Ok(())
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        if let Some((other, _)) = self.session {
            (0..GOODBYES).for_each(|_| self.port.send(&Packet::Left(self.ours), other));
        }
    }
}
