//! Telling one level from another, by hashes that are the same on every platform.
//!
//! A soil's looks alter no print, so they do not make another level. They are part of the hash in a
//! file's header all the same, since the format has it so.

use xxhash_rust::xxh3::Xxh3;

use super::land::Land;
use super::{Heightmap, Soil, SoilMix};
use crate::ground::SoftGround;

const PRESETS: [Soil; 3] = [Soil::SNOW, Soil::SAND, Soil::MUD];

impl Land {
    /// A hash of the settings, both heightmaps, and any mask, roofs and soils.
    pub(crate) fn hash_with_looks(&self) -> u64 {
        *self.identity.with_looks.get_or_init(|| self.hash_of(&self.soils, &self.soils.palette))
    }

    /// The same with standard looks. For most levels that are made of presets, the two are equal.
    pub(crate) fn hash_without_looks(&self) -> u64 {
        *self.identity.without_looks.get_or_init(|| {
            let standard = |soil: &Soil| {
                let preset = PRESETS.into_iter().find(|preset| preset.0.bekker == soil.0.bekker);
                soil.with_looks_of(preset.unwrap_or(Soil::SNOW))
            };
            let palette = Vec::from_iter(self.soils.palette.iter().map(standard));
            if palette.iter().any(|soil| *soil != palette[0]) {
                return self.hash_of(&self.soils, &palette);
            }
            // Where every soil bears weight alike, the map of them is only looks too.
            let only = if palette[0] == Soil::SNOW { Soil::PLAIN } else { palette[0] };
            self.hash_of(&SoilMix::alone(only), &[only])
        })
    }

    /// The hash that this would have with these soils in the places of a mix's own.
    fn hash_of(&self, mix: &SoilMix, palette: &[Soil]) -> u64 {
        let mut hasher = self.identity.before_soils.get_or_init(|| self.hash_all_but_soils()).clone();
        if palette != [Soil::PLAIN] {
            mix.encode(palette, |bytes| hasher.update(bytes));
        }
        hasher.digest()
    }

    fn hash_all_but_soils(&self) -> Xxh3 {
        let mut hasher = Xxh3::new();
        hasher.update(&self.settings());
        for map in [&self.bare.map, &self.layer.map].into_iter().chain(self.mask()) {
            hasher.update(map.size().map(u32::to_le_bytes).as_flattened());
            for samples in map.samples().chunks(4096) {
                hasher.update(Vec::from_iter(samples.iter().map(|sample| sample.to_le_bytes())).as_flattened());
            }
        }
        self.roofs.list.iter().for_each(|roof| hasher.update(&roof.to_bytes()));
        hasher
    }

    pub(crate) fn mask(&self) -> Option<&Heightmap> {
        self.outline.as_ref().map(|outline| &outline.mask)
    }
}

#[cfg(feature = "save")]
impl Land {
    /// Whether a hash from a file is this level's.
    ///
    /// Some files have only the hash with looks, from which the looks cannot be taken out. Those are
    /// known by this level's looks, or by the presets' that its soils were made from.
    pub(crate) fn answers_to(&self, hash: u64) -> bool {
        hash == self.hash_without_looks() || hash == self.hash_with_looks() || self.preset_hashes().contains(&hash)
    }

    /// The hash for each choice of soils to give their presets' looks back to: 16 at most.
    fn preset_hashes(&self) -> &[u64] {
        self.identity.with_preset_looks.get_or_init(|| {
            let mut palettes = vec![self.soils.palette.clone()];
            for (index, soil) in self.soils.palette.iter().enumerate() {
                let original = soil.with_looks_of(Soil::preset(soil.0.finish));
                if original != *soil {
                    let unchanged = palettes.len();
                    palettes.extend_from_within(..);
                    palettes[unchanged..].iter_mut().for_each(|palette| palette[index] = original);
                }
            }
            palettes[1..].iter().map(|palette| self.hash_of(&self.soils, palette)).collect()
        })
    }

    /// The first thing, other than the count of texels, that tells this from another level.
    pub(crate) fn what_differs(&self, other: &Land) -> &'static str {
        let maps_differ =
            |ours: &Heightmap, theirs: &Heightmap| ours.size() != theirs.size() || ours.samples() != theirs.samples();
        let parts = [
            (self.size != other.size, "their sizes differ"),
            (self.built_at != other.built_at, "their origins differ"),
            (self.texel != other.texel, "their texels differ"),
            (self.reach != other.reach, "their reaches differ"),
            (maps_differ(&self.bare.map, &other.bare.map), "their heights differ"),
            (maps_differ(&self.layer.map, &other.layer.map), "their layers' depths differ"),
            (self.mask() != other.mask(), "their masks differ"),
            (self.roofs.list != other.roofs.list, "their roofs differ"),
        ];
        parts.into_iter().find(|part| part.0).map_or("their soils' Bekker constants or covers differ", |part| part.1)
    }
}

impl SoftGround {
    /// Whether the two have the same settings, heightmaps and soils, whatever those look like.
    pub(crate) fn shares_land(&self, other: &SoftGround) -> bool {
        self.land.is_copy_of(&other.land) || self.land.hash_without_looks() == other.land.hash_without_looks()
    }

    /// Takes the looks of a ground that [`shares_land`](Self::shares_land) with this.
    pub(crate) fn take_looks(&mut self, other: &SoftGround) {
        if !self.land.is_copy_of(&other.land) && self.land.hash_with_looks() != other.land.hash_with_looks() {
            // A clone is new to every cursor, so renderers start over.
            *self = SoftGround { land: other.land.clone(), ..self.clone() };
            self.refresh_land();
        }
    }
}
