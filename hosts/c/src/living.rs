//! Living land.

use gouge::{Material, Phase, Reaction, Stepping, Substance};

use crate::brush::gougeBrush;
use crate::edit::gougeReport;
use crate::edit::gougeSpeck;
use crate::pixels::number_of;
use crate::pointers::{DEFAULTED, changed, defaulted, given, items, lend, length, offer, pick};
use crate::status::{Result, call, gougeStatus, invalid};
use crate::terrain::gougeTerrain;
use crate::values::gougeColour;

const PHASES: [Phase; 4] = [Phase::Solid, Phase::Powder, Phase::Liquid, Phase::Gas];

#[repr(C)]
pub enum gougePhase {
    Solid = 0,
    Powder = 1,
    Liquid = 2,
    Gas = 3,
}

fn material_of(name: &str, number: i32) -> Result<Option<Material>> {
    match u8::try_from(number) {
        Ok(id) => Ok(Some(Material::new(id))),
        Err(_) if number == -1 => Ok(None),
        Err(_) => Err(invalid(name, number, "from -1 to 255")),
    }
}

fn preset_of(number: i32) -> Option<Substance> {
    Substance::PRESETS.iter().find(|(_, material, _)| i32::from(material.id()) == number).map(|&(.., preset)| preset)
}

/// Makes sand fall, water flow and wood burn: ice, and each named material from sand on, gets its substance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_AddPresets(terrain: *mut gougeTerrain) -> gougeStatus {
    call(|| changed("terrain", terrain).map(|terrain| terrain.land.add_presets()))
}

/// How a material behaves.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeSubstanceDef {
    /// The gougeMaterial whose preset it reacts as, and has the phase of; or -1.
    pub preset: i32,
    /// A gougePhase, for one that is no preset.
    pub phase: i32,
    pub colour: gougeColour,
    /// It sinks through lighter liquids and gases. Water's is 1000.
    pub density: f32,
    /// How freely it moves sideways, from 0 to 1.
    pub flow: f32,
    /// How many steps a pixel lasts on average, or 0 for ever.
    pub lifetime: u32,
    /// The material that it then becomes. With -1, that is what its preset becomes, or nothing.
    pub remains: i32,
    pub internalValue: u32,
}

/// The values of a gougeMaterial's preset. With -1, those of a plain grey powder.
#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultSubstanceDef(preset: i32) -> gougeSubstanceDef {
    let like = preset_of(preset).unwrap_or(Substance::new(Phase::Powder, [128, 128, 128, 255]));
    gougeSubstanceDef {
        preset,
        phase: PHASES.iter().position(|&phase| phase == like.phase()).unwrap_or_default() as i32,
        colour: like.colour().into(),
        density: like.density(),
        flow: like.flow(),
        lifetime: like.lifetime(),
        remains: -1,
        internalValue: DEFAULTED,
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_SetSubstance(
    terrain: *mut gougeTerrain,
    material: u8,
    def: *const gougeSubstanceDef,
) -> gougeStatus {
    call(|| {
        let (terrain, def) = (changed("terrain", terrain)?, given("def", def)?);
        defaulted(def.internalValue)?;
        let like = match def.preset {
            -1 => Substance::new(pick("phase", def.phase, &PHASES)?, def.colour.bytes()),
            preset => preset_of(preset).ok_or_else(|| invalid("preset", preset, "the material of a preset, or -1"))?,
        };
        let own = like
            .with_colour(def.colour.bytes())
            .with_density(def.density)
            .with_flow(def.flow)
            .with_lifetime(def.lifetime);
        let own = material_of("remains", def.remains)?.into_iter().fold(own, Substance::with_remains);
        Ok(terrain.land.set_substance(Material::new(material), own)?)
    })
}

/// Two pixels that touch become two others, with a chance in each step. -1 is air. Name the rarer material first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_AddReaction(
    terrain: *mut gougeTerrain,
    first: u8,
    second: i32,
    firstGives: i32,
    secondGives: i32,
    chance: f32,
) -> gougeStatus {
    call(|| {
        let reaction = Reaction::between(Material::new(first), material_of("second", second)?);
        let reaction = reaction.gives(material_of("firstGives", firstGives)?, material_of("secondGives", secondGives)?);
        Ok(changed("terrain", terrain)?.land.add_reaction(reaction.chance(chance))?)
    })
}

/// Fills empty pixels with a material that has a substance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Pour(
    terrain: *mut gougeTerrain,
    brush: *const gougeBrush,
    x: i32,
    y: i32,
    material: u8,
    report: *mut gougeReport,
) -> gougeStatus {
    call(|| {
        let (land, brush) = (&mut changed("terrain", terrain)?.land, &given("brush", brush)?.0);
        if land.substance(Material::new(material)).is_none() {
            return Err(invalid("material", material, "one with a substance: add the presets first"));
        }
        let done = land.pour(brush, [x, y], Material::new(material));
        offer(report, || (&done).into());
        Ok(())
    })
}

/// A shape that nothing flows into during a step. Only powder stops at a porous one.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeBody {
    pub brush: *const gougeBrush,
    pub x: i32,
    pub y: i32,
    pub isPorous: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeStepDef {
    /// When matter moves in more squares of 64 pixels than this, strips of the level take turns. 0 is no limit.
    pub budget: i32,
    pub bodies: *const gougeBody,
    pub bodiesLength: usize,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultStepDef() -> gougeStepDef {
    gougeStepDef { internalValue: DEFAULTED, ..Default::default() }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeStepped {
    pub moved: i32,
    /// Thrown pixels that came down.
    pub landed: i32,
    /// The squares of 64 pixels that are not yet at rest.
    pub awake: i32,
}

/// A game calls it 60 times a second. `def` and `stepped` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Step(
    terrain: *mut gougeTerrain,
    def: *const gougeStepDef,
    stepped: *mut gougeStepped,
) -> gougeStatus {
    call(|| {
        let (terrain, mut stepping) = (changed("terrain", terrain)?, Stepping::new());
        if let Some(def) = def.as_ref() {
            defaulted(def.internalValue)?;
            if def.budget != 0 {
                stepping = stepping.budget(length("budget", def.budget)? as usize);
            }
            for body in items("bodies", def.bodies, def.bodiesLength)? {
                let (brush, at) = (&given("brush", body.brush)?.0, [body.x, body.y]);
                stepping = if body.isPorous { stepping.porous_body(brush, at) } else { stepping.body(brush, at) };
            }
        }
        terrain.stepped = terrain.land.step_with(&stepping);
        let [moved, landed] = [terrain.stepped.moved(), terrain.stepped.landed()].map(|count| count as i32);
        offer(stepped, || gougeStepped { moved, landed, awake: terrain.land.awake() as i32 });
        Ok(())
    })
}

/// A pixel that changed its material. -1 is air.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeReacted {
    pub x: i32,
    pub y: i32,
    pub from: i32,
    pub to: i32,
}

/// What reacted in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetReacted(
    terrain: *const gougeTerrain,
    pixels: *mut gougeReacted,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let reacted = given("terrain", terrain)?.stepped.reacted().iter();
        let all = reacted.map(|one| gougeReacted {
            x: one.at[0],
            y: one.at[1],
            from: number_of(one.from),
            to: number_of(one.to),
        });
        lend("pixels", pixels, capacity, count, &Vec::from_iter(all))
    })
}

/// Thrown pixels that are in the air, which the reads leave out until they land.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetFlying(
    terrain: *const gougeTerrain,
    specks: *mut gougeSpeck,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let flying = given("terrain", terrain)?.land.flying();
        let all = Vec::from_iter(flying.map(|([x, y], _, colour)| gougeSpeck { x, y, colour: colour.into() }));
        lend("specks", specks, capacity, count, &all)
    })
}
