//! Snapshots, saves and deltas.

use gouge::{Delta, RegionHashes, Save};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::level::{Seen, Terrain};

#[wasm_bindgen]
impl Terrain {
    pub fn hash(&self) -> String {
        format!("{:016x}", self.0.hash())
    }

    pub fn snapshot(&self) -> Terrain {
        Terrain(self.0.snapshot())
    }

    pub fn restore(&mut self, snapshot: &Terrain) {
        self.0.restore(&snapshot.0);
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(self.0.to_save()?.as_bytes().into())
    }

    pub fn save_against(&self, level: &Terrain) -> Result<Vec<u8>> {
        Ok(self.0.to_save_against(&level.0)?.as_bytes().into())
    }

    pub fn resume(&mut self, save: &[u8]) -> Result<()> {
        Ok(self.0.resume(&Save::from_bytes(save)?)?)
    }

    pub fn resume_against(&mut self, level: &Terrain, save: &[u8]) -> Result<()> {
        Ok(self.0.resume_against(&level.0, &Save::from_bytes(save)?)?)
    }

    pub fn cursor(&self) -> Seen {
        Seen(self.0.cursor())
    }

    pub fn delta(&self, seen: &mut Seen) -> Result<Vec<u8>> {
        Ok(self.0.delta(&mut seen.0)?.as_bytes().into())
    }

    pub fn delta_against(&self, level: &Terrain) -> Result<Vec<u8>> {
        Ok(self.0.delta_against(&level.0)?.as_bytes().into())
    }

    pub fn apply_delta(&mut self, delta: &[u8]) -> Result<()> {
        Ok(self.0.apply_delta(&Delta::from_bytes(delta)?)?)
    }

    pub fn region_hashes(&self) -> Vec<u8> {
        self.0.region_hashes().to_bytes()
    }

    pub fn repair(&self, region_hashes: &[u8]) -> Result<Vec<u8>> {
        let regions = self.0.differences(&RegionHashes::from_bytes(region_hashes)?)?;
        Ok(self.0.delta_of(&regions)?.as_bytes().into())
    }
}
