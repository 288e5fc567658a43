//! Making a pixel terrain.

use std::ffi::{CStr, CString, c_char};

use gouge::{Edges, Layer, LevelReader, Loaded, Material, PixelTerrain, PixelTerrainBuilder, Report, Stepped};

use crate::pointers::{DEFAULTED, changed, create, defaulted, destroy, given, items, length, pick, put};
use crate::status::{Result, c_string, call, gougeStatus, invalid};
use crate::values::{gougeColour, gougeImage, gougeRect};

/// Destructible land of pixels, as in Liero and Worms. A side is 1 to 32768 pixels.
pub struct gougeTerrain {
    pub(crate) land: PixelTerrain,
    /// Of the last edit and the last step, whose lists are fetched afterwards.
    pub(crate) report: Report,
    pub(crate) stepped: Stepped,
    notes: CString,
}

impl From<PixelTerrain> for gougeTerrain {
    fn from(land: PixelTerrain) -> gougeTerrain {
        gougeTerrain { land, report: Report::default(), stepped: Stepped::default(), notes: CString::default() }
    }
}

impl From<Loaded<PixelTerrain>> for gougeTerrain {
    fn from(level: Loaded<PixelTerrain>) -> gougeTerrain {
        gougeTerrain { notes: c_string(&level.notes.join("\n")), ..level.value.into() }
    }
}

#[repr(C)]
pub enum gougeLayer {
    /// No land. In a filter, both layers.
    None = 0,
    Destructible = 1,
    Indestructible = 2,
}

pub(crate) fn layer_of(name: &str, number: i32) -> Result<Option<Layer>> {
    pick(name, number, &[None, Some(Layer::Destructible), Some(Layer::Indestructible)])
}

impl From<Option<Layer>> for gougeLayer {
    fn from(layer: Option<Layer>) -> gougeLayer {
        match layer {
            None => gougeLayer::None,
            Some(Layer::Indestructible) => gougeLayer::Indestructible,
            Some(_) => gougeLayer::Destructible,
        }
    }
}

/// The sides of a level, to be joined with `|`.
#[repr(C)]
pub enum gougeSide {
    Left = 1,
    Right = 2,
    Top = 4,
    Bottom = 8,
    All = 15,
}

pub(crate) fn edges_of(sides: i32) -> Result<Edges> {
    if !(0..=gougeSide::All as i32).contains(&sides) {
        return Err(invalid("sides", sides, "from 0 to 15"));
    }
    let [left, right, top, bottom] = [1, 2, 4, 8].map(|side| sides & side != 0);
    Ok(Edges::OPEN.left(left).right(right).top(top).bottom(bottom))
}

/// Each pixel's material is a number from 0 to 255. These have names, and 16 to 253 are your game's.
#[repr(C)]
pub enum gougeMaterial {
    /// Air, where a material may be missing.
    None = -1,
    Plain = 0,
    Ice = 1,
    Bouncy = 2,
    BodiesOnly = 3,
    ShotsOnly = 4,
    Sand = 5,
    Gravel = 6,
    Snow = 7,
    Oil = 8,
    Lava = 9,
    Acid = 10,
    Water = 11,
    Fire = 12,
    Ember = 13,
    Smoke = 14,
    Steam = 15,
    Wood = 254,
    Gunpowder = 255,
}

/// A level from pictures of one size, or from a size alone.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeTerrainDef {
    /// Leave both 0 to take the pictures' size.
    pub width: i32,
    pub height: i32,
    pub destructible: gougeImage,
    /// Rock, which carving leaves.
    pub indestructible: gougeImage,
    pub background: gougeImage,
    /// Its red is each pixel's material.
    pub materials: gougeImage,
    /// Fills the level with land of this colour, unless its alpha is 0.
    pub solid: gougeColour,
    /// The least alpha of a solid pixel. The default is 128.
    pub threshold: u8,
    /// Keeps no colours, as suits a server.
    pub collisionOnly: bool,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultTerrainDef() -> gougeTerrainDef {
    gougeTerrainDef { threshold: 128, internalValue: DEFAULTED, ..Default::default() }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateTerrain(
    def: *const gougeTerrainDef,
    terrain: *mut *mut gougeTerrain,
) -> gougeStatus {
    call(|| {
        use PixelTerrainBuilder as Builder;
        let def = given("def", def)?;
        defaulted(def.internalValue)?;
        let mut builder = PixelTerrain::builder().threshold(def.threshold);
        builder = def.destructible.if_given("destructible")?.into_iter().fold(builder, Builder::destructible);
        builder = def.indestructible.if_given("indestructible")?.into_iter().fold(builder, Builder::indestructible);
        builder = def.background.if_given("background")?.into_iter().fold(builder, Builder::background);
        builder = def.materials.if_given("materials")?.into_iter().fold(builder, Builder::materials);
        if [def.width, def.height] != [0, 0] {
            builder = builder.size([length("width", def.width)?, length("height", def.height)?]);
        }
        if def.solid.a != 0 {
            builder = builder.solid(def.solid.bytes());
        }
        if def.collisionOnly {
            builder = builder.collision_only();
        }
        create("terrain", terrain, builder.build()?.into())
    })
}

/// What pure black is, in a level that is one picture.
#[repr(C)]
pub enum gougeBlack {
    /// A file that does not tell is refused as ambiguous.
    Unsaid = 0,
    Air = 1,
    Land = 2,
}

/// How to read a level's file.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeLevelDef {
    /// A gougeBlack.
    pub black: i32,
    /// A file with the colours of a Liero level, or NULL.
    pub palette: *const u8,
    pub paletteLength: usize,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultLevelDef() -> gougeLevelDef {
    gougeLevelDef { internalValue: DEFAULTED, ..Default::default() }
}

unsafe fn reader(def: *const gougeLevelDef) -> Result<LevelReader> {
    let Some(def) = def.as_ref() else { return Ok(LevelReader::new()) };
    defaulted(def.internalValue)?;
    let black_is_air = pick("black", def.black, &[None, Some(true), Some(false)])?;
    let reader = black_is_air.into_iter().fold(LevelReader::new(), LevelReader::black_is_air);
    Ok(if def.palette.is_null() {
        reader
    } else {
        reader.palette(items("palette", def.palette, def.paletteLength)?)?
    })
}

/// Reads a PNG, DDS, TGA or BMP, a whole save, or another game's level or folder. The path is UTF-8. `def` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeOpenTerrain(
    path: *const c_char,
    def: *const gougeLevelDef,
    terrain: *mut *mut gougeTerrain,
) -> gougeStatus {
    call(|| {
        given("path", path)?;
        let path = CStr::from_ptr(path);
        let path = path.to_str().map_err(|_| invalid("path", path, "UTF-8"))?;
        create("terrain", terrain, reader(def)?.open(path)?.into())
    })
}

/// The same, from the bytes of one file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDecodeTerrain(
    bytes: *const u8,
    length: usize,
    def: *const gougeLevelDef,
    terrain: *mut *mut gougeTerrain,
) -> gougeStatus {
    call(|| create("terrain", terrain, reader(def)?.decode(items("bytes", bytes, length)?)?.into()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDestroyTerrain(terrain: *mut gougeTerrain) {
    destroy(terrain);
}

/// What was missing from the level's file, or guessed, a line for each. It holds until the terrain is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetNotes(terrain: *const gougeTerrain, notes: *mut *const c_char) -> gougeStatus {
    call(|| put("notes", notes, given("terrain", terrain)?.notes.as_ptr()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetBounds(terrain: *const gougeTerrain, bounds: *mut gougeRect) -> gougeStatus {
    call(|| put("bounds", bounds, given("terrain", terrain)?.land.bounds().into()))
}

/// A solid side, from gougeSide, stops queries and living land. All are open at first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_SetEdges(terrain: *mut gougeTerrain, sides: i32) -> gougeStatus {
    call(|| {
        changed("terrain", terrain)?.land.set_edges(edges_of(sides)?);
        Ok(())
    })
}

/// A carve with less strength spares the material.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_SetHardness(
    terrain: *mut gougeTerrain,
    material: u8,
    hardness: u8,
) -> gougeStatus {
    call(|| changed("terrain", terrain).map(|terrain| terrain.land.set_hardness(Material::new(material), hardness)))
}
