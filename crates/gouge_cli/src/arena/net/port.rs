//! The UDP socket, and what goes through it. ggrs's own socket would bind every interface.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use ggrs::{Message, NonBlockingSocket};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// Bytes. The rest of a longer datagram is cut off, so that it fails its checksum.
const LONGEST: usize = 2048;
/// The most datagrams read at once, so that a flood cannot hold up a frame.
const BATCH: usize = 1024;

/// What two peers must share to play one game.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// A hash of the command's version.
    pub version: u64,
    pub level: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Packet {
    Join(Terms),
    /// The host's answer, whether or not the terms match.
    Offer(Terms),
    Full,
    Game(Message),
    /// The sender's hash at the checkpoint, and whether it still wants the receiver's.
    Reached(u64, bool),
    /// With the sender's hash at the checkpoint, if it got there.
    Left(Option<u64>),
    /// The sender stops, since the hashes of this frame differ.
    Desync(ggrs::Frame),
}

/// A clone shares the socket, so ggrs can own one.
#[derive(Clone)]
pub struct Port {
    socket: Rc<UdpSocket>,
    for_ggrs: Rc<RefCell<Vec<(SocketAddr, Message)>>>,
}

impl Port {
    pub fn bind(address: SocketAddr) -> Result<Port> {
        let socket = match UdpSocket::bind(address) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => bail!("{address} is in use: choose another port"),
            bound => bound.with_context(|| format!("cannot listen on {address}"))?,
        };
        socket.set_nonblocking(true)?;
        Ok(Port { socket: Rc::new(socket), for_ggrs: Rc::default() })
    }

    /// Any free port, on the one interface that leads to `host`.
    pub fn toward(host: SocketAddr) -> Result<Port> {
        ensure!(!host.ip().is_unspecified() && host.port() != 0, "cannot join {host}: give the host's own address");
        let mut local = host;
        if !host.ip().is_loopback() {
            // Connecting sends nothing. It only has the system pick the route.
            let any = if host.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
            let probe = UdpSocket::bind(SocketAddr::new(any, 0))?;
            probe.connect(host).with_context(|| format!("cannot reach {host}"))?;
            local = probe.local_addr()?;
        }
        local.set_port(0);
        Port::bind(local)
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.socket.local_addr()?)
    }

    /// A datagram that cannot be sent counts as lost on the way.
    pub fn send(&self, packet: &Packet, to: SocketAddr) {
        let body = bincode::serialize(packet).expect("a packet is plain data");
        let _ = self.socket.send_to(&[&xxh3_64(&body).to_le_bytes(), &body[..]].concat(), to);
    }

    /// What has arrived whole. ggrs asserts on what it is given, so nothing damaged may get to it.
    pub fn receive(&self) -> Vec<(SocketAddr, Packet)> {
        let (mut buffer, mut packets) = ([0; LONGEST], Vec::new());
        for _ in 0..BATCH {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, from)) => packets.extend(decode(&buffer[..length]).map(|packet| (from, packet))),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports an earlier datagram's fate here.
                Err(_) => {}
            }
        }
        packets
    }

    pub fn pass_to_ggrs(&self, from: SocketAddr, message: Message) {
        self.for_ggrs.borrow_mut().push((from, message));
    }
}

fn decode(datagram: &[u8]) -> Option<Packet> {
    let (sum, body) = datagram.split_first_chunk()?;
    (u64::from_le_bytes(*sum) == xxh3_64(body)).then(|| bincode::deserialize(body).ok())?
}

impl NonBlockingSocket<SocketAddr> for Port {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        self.send(&Packet::Game(message.clone()), *to);
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.for_ggrs.take()
    }
}
