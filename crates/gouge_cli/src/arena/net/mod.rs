//! Two processes in one game, with ggrs rollback.

mod peer;
mod port;
#[cfg(test)]
mod tests;
mod timeline;

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::Result;
use gouge::PixelTerrain;
pub use peer::Peer;

use super::game::{Game, bot};

const DEFAULT_PORT: u16 = 7460;
const LOOPBACK: &str = "127.0.0.1";

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Arguments {
    /// Wait for a second player, on this IP address and port alone [default: 127.0.0.1:7460]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = LOOPBACK, value_parser = address)]
    host: Option<SocketAddr>,
    /// Play against the host at this IP address and port [default: 127.0.0.1:7460]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = LOOPBACK, value_parser = address)]
    join: Option<SocketAddr>,
}

impl Arguments {
    pub fn role(&self) -> Option<Role> {
        self.host.map(Role::Host).or(self.join.map(Role::Join))
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let bare = |_| text.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, DEFAULT_PORT));
    text.parse().or_else(bare).map_err(|_| format!("expected an IP address, such as {LOOPBACK}:{DEFAULT_PORT}"))
}

/// Each holds the host's address.
#[derive(Clone, Copy)]
pub enum Role {
    Host(SocketAddr),
    Join(SocketAddr),
}

impl Role {
    pub fn player(self) -> usize {
        usize::from(matches!(self, Role::Join(_)))
    }
}

/// With no window: a bot plays, as fast as the peer allows, until both have one hash for the checkpoint.
pub fn play_unseen(role: Role, level: &PixelTerrain) -> Result<()> {
    let (mut peer, mut game) = (Peer::new(role, level)?, Game::new(level.clone(), 0));
    let hash = loop {
        let input = bot::input(&game, role.player());
        peer.step(&mut game, input)?;
        if let Some(hash) = peer.agreed() {
            break hash;
        }
        std::thread::sleep(Duration::from_millis(1));
    };
    eprintln!("gouge: {} rollbacks", peer.rollbacks());
    println!("frame {}: hash {hash:016x}", timeline::CHECKPOINT);
    Ok(())
}
