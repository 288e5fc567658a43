//! The renderers of the grounds that lie over the main one.

use anyhow::Result;
use gouge::{Cursor, SoftGround};
use gouge_harness::Gpu;
use gouge_wgpu::{GroundOptions, GroundRenderer};

/// The GPU memory that they share.
const BUDGET: u64 = 48_000_000;

/// A renderer, and how far it has followed its ground.
pub struct Follower {
    pub renderer: GroundRenderer,
    pub cursor: Cursor,
}

/// Keeps the first of `followers`, which is the main ground's, and has one after it for each deck.
pub fn follow(followers: &mut Vec<Follower>, gpu: &Gpu, options: GroundOptions, decks: &[SoftGround]) -> Result<()> {
    if followers.len() != 1 + decks.len() {
        followers.truncate(1);
        for (deck, options) in decks.iter().zip(options.budget(BUDGET).shared_among(decks)) {
            let mut cursor = Cursor::new();
            let renderer =
                followers[0].renderer.sibling(&gpu.device, &gpu.queue, options, deck.changes(&mut cursor))?;
            followers.push(Follower { renderer, cursor });
        }
    }
    Ok(())
}
