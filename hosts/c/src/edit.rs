//! Edits of pixel terrain.

use gouge::{Brush, Edit, Ink, Layer, Material, Report};

use crate::brush::gougeBrush;
use crate::pointers::{DEFAULTED, changed, defaulted, given, lend, offer, put};
use crate::query::gougeFilter;
use crate::status::{Result, call, gougeStatus, invalid};
use crate::terrain::gougeTerrain;
use crate::values::{gougeColour, gougeImage, gougeRect};

/// What an edit did, in pixels.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeReport {
    pub removed: i32,
    pub added: i32,
    /// A carve's rim is among these.
    pub painted: i32,
    /// Of all of those. It is all zeros if there are none.
    pub bounds: gougeRect,
}

impl From<&Report> for gougeReport {
    #[inline]
    fn from(report: &Report) -> gougeReport {
        // A level has at most 2³⁰ pixels.
        let [removed, added, painted] = [report.removed(), report.added(), report.painted()].map(|count| count as i32);
        gougeReport { removed, added, painted, bounds: report.bounds().unwrap_or_default().into() }
    }
}

#[repr(C)]
pub enum gougeEditKind {
    /// Empties destructible pixels.
    Carve = 0,
    /// Empties pixels of both layers, and liquid and gas.
    Erase = 1,
    /// Makes land of empty pixels.
    Fill = 2,
    /// Recolours land, by the ink's alpha.
    Paint = 3,
    /// Gives land another material.
    Convert = 4,
}

/// An edit with options. Those of another kind of edit are ignored.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeEditDef {
    /// A gougeEditKind. The default is a carve.
    pub kind: i32,
    /// Keeps the edit to some layers or materials.
    pub only: gougeFilter,
    /// The ink of a fill or a paint: a colour, or else a pattern that repeats, or else the brush's own picture.
    pub colour: gougeColour,
    pub pattern: gougeImage,
    pub usesPicture: bool,
    /// What a fill makes, or a convert gives.
    pub material: u8,
    /// A fill makes rock, and draws over destructible land.
    pub indestructible: bool,
    pub replaces: bool,
    /// A carve scorches the land round its hole.
    pub rimWidth: u8,
    pub rimColour: gougeColour,
    /// It also removes loose pieces of up to so many pixels.
    pub specks: u8,
    /// It spares materials that are harder. The default is 255.
    pub strength: u8,
    /// It keeps what it removes, for gougeTerrain_GetDebris, and counts it, for gougeTerrain_GetRemoved.
    pub keepsDebris: bool,
    pub countsMaterials: bool,
    /// On living land, it turns so many pixels round the hole into `looseMaterial`, which is sand by default.
    pub loosenWidth: u8,
    /// On living land, it throws what it removes as that material, at up to so many pixels a step.
    pub throwSpeed: u8,
    pub looseMaterial: u8,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultEditDef() -> gougeEditDef {
    gougeEditDef {
        colour: [128, 128, 128, 255].into(),
        rimColour: [26, 14, 10, 215].into(),
        strength: u8::MAX,
        looseMaterial: Material::SAND.id(),
        internalValue: DEFAULTED,
        ..Default::default()
    }
}

impl gougeEditDef {
    unsafe fn ink(&self) -> Result<Ink> {
        let plain = if self.usesPicture { Ink::Picture } else { self.colour.bytes().into() };
        Ok(self.pattern.if_given("pattern")?.map_or(plain, Ink::Pattern))
    }

    fn carving<'a>(&self, edit: Edit<&'a Brush>) -> Edit<&'a Brush> {
        let loose = Material::new(self.looseMaterial);
        let edit = edit.rim(self.rimWidth, self.rimColour.bytes()).specks(self.specks).strength(self.strength);
        let edit = if self.keepsDebris { edit.debris() } else { edit };
        let edit = if self.countsMaterials { edit.count_materials() } else { edit };
        let edit = if self.loosenWidth > 0 { edit.loosen(self.loosenWidth, loose) } else { edit };
        if self.throwSpeed > 0 { edit.throw(loose, self.throwSpeed) } else { edit }
    }

    unsafe fn edit<'a>(&self, brush: &'a Brush, at: [i32; 2]) -> Result<Edit<&'a Brush>> {
        defaulted(self.internalValue)?;
        let material = Material::new(self.material);
        let edit = match self.kind {
            0 => self.carving(Edit::carve(brush, at)),
            1 => self.carving(Edit::erase(brush, at)),
            2 => {
                let layer = if self.indestructible { Layer::Indestructible } else { Layer::Destructible };
                let fill = Edit::fill(brush, at, self.ink()?).material(material).layer(layer);
                if self.replaces { fill.replace() } else { fill }
            }
            3 => Edit::paint(brush, at, self.ink()?),
            4 => Edit::convert(brush, at, material),
            other => return Err(invalid("kind", other, "a gougeEditKind")),
        };
        // An erase takes liquid and gas until it is given a filter.
        let filter = self.only.filter()?;
        Ok(if filter == gouge::Filter::ALL { edit } else { edit.only(filter) })
    }
}

/// Empties the destructible pixels under a brush. `report` may be NULL, here and wherever there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Carve(
    terrain: *mut gougeTerrain,
    brush: *const gougeBrush,
    x: i32,
    y: i32,
    report: *mut gougeReport,
) -> gougeStatus {
    call(|| {
        let done = changed("terrain", terrain)?.land.carve(&given("brush", brush)?.0, [x, y]);
        offer(report, || (&done).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Edit(
    terrain: *mut gougeTerrain,
    brush: *const gougeBrush,
    x: i32,
    y: i32,
    def: *const gougeEditDef,
    report: *mut gougeReport,
) -> gougeStatus {
    call(|| {
        let terrain = changed("terrain", terrain)?;
        terrain.report = terrain.land.apply(&given("def", def)?.edit(&given("brush", brush)?.0, [x, y])?);
        offer(report, || (&terrain.report).into());
        Ok(())
    })
}

/// A pixel that has come loose.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeSpeck {
    pub x: i32,
    pub y: i32,
    pub colour: gougeColour,
}

/// The pixels that the last gougeTerrain_Edit removed, if it was to keep them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetDebris(
    terrain: *const gougeTerrain,
    specks: *mut gougeSpeck,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let debris = given("terrain", terrain)?.report.debris().pixels();
        let all = Vec::from_iter(debris.map(|([x, y], colour)| gougeSpeck { x, y, colour: colour.into() }));
        lend("specks", specks, capacity, count, &all)
    })
}

/// How many pixels of a material the last gougeTerrain_Edit removed, if it was to count them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetRemoved(
    terrain: *const gougeTerrain,
    material: u8,
    pixels: *mut i32,
) -> gougeStatus {
    call(|| {
        let mut counts = given("terrain", terrain)?.report.by_material().iter();
        put("pixels", pixels, counts.find(|(own, _)| own.id() == material).map_or(0, |&(_, count)| count as i32))
    })
}
