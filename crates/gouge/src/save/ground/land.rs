//! The settings, heightmaps, soils, mask and roofs of a whole save.

use super::numbers::read_pair;
use crate::error::Error;
use crate::ground::level::{Finish, Land, MAX_ROOFS, MAX_SOILS, Roof, SoilMix, SoilParts};
use crate::ground::{Heightmap, Point, SoftGround, SoftGroundBuilder, Soil};
use crate::image::check_size;
use crate::save::container::{Container, Writer};
use crate::save::section::{In, Out, Tag};

pub(super) const SETTINGS: Tag = *b"GSET";
pub(super) const BARE: Tag = *b"GBAR";
pub(super) const LAYER: Tag = *b"GLAY";
pub(super) const SOILS: Tag = *b"GSOL";
pub(super) const MASK: Tag = *b"GMSK";
pub(super) const ROOFS: Tag = *b"GROF";

pub(super) fn write(writer: &mut Writer, land: &Land) {
    writer.section(SETTINGS, |out| out.bytes(&land.settings()));
    writer.section(BARE, |out| write_map(out, &land.bare.map));
    writer.section(LAYER, |out| write_map(out, &land.layer.map));
    if !land.soils.is_plain() {
        writer.section(SOILS, |out| land.soils.encode(&land.soils.palette, |bytes| out.bytes(bytes)));
    }
    writer.section(MASK, |out| land.mask().into_iter().for_each(|mask| write_map(out, mask)));
    writer.section(ROOFS, |out| land.roofs.list.iter().for_each(|roof| out.bytes(&roof.to_bytes())));
}

/// The bytes that [`write()`] would compress.
pub(super) fn inflated(land: &Land) -> u64 {
    let maps = [&land.bare.map, &land.layer.map].into_iter().chain(land.mask());
    let maps: u64 = maps.map(|map| 8 + 4 * map.samples().len() as u64).sum();
    let mut bytes = land.settings().len() as u64 + maps + land.roofs.list.len() as u64 * Roof::BYTES;
    if !land.soils.is_plain() {
        land.soils.encode(&land.soils.palette, |part| bytes += part.len() as u64);
    }
    bytes
}

/// The ground with no prints. The builder checks every value, as it does a game's.
pub(super) fn read(file: &Container) -> Result<SoftGround, Error> {
    let missing = |tag: Tag| file.malformed(format_args!("it has no section {}", tag.escape_ascii()));
    let builder = file.section(SETTINGS, |input| {
        let origin = [input.array()?, input.array()?, input.array()?].map(f64::from_le_bytes);
        let [x, z, texel, reach] =
            [input.array()?, input.array()?, input.array()?, input.array()?].map(f32::from_le_bytes);
        Ok(SoftGround::builder([x, z]).origin(Point::precise(origin)).texel(texel).reach(reach))
    })?;
    let map = |tag| file.section(tag, read_map)?.ok_or_else(|| missing(tag));
    let builder = builder.ok_or_else(|| missing(SETTINGS))?.heights(map(BARE)?).depths(map(LAYER)?);
    let builder = file.section(MASK, read_map)?.into_iter().fold(builder, SoftGroundBuilder::mask);
    let roofs = file.section(ROOFS, read_roofs)?.unwrap_or_default().into_iter();
    let builder =
        roofs.fold(builder, |builder, roof| builder.roof(Point::precise(roof.middle), roof.size, roof.radians));
    let built = match file.section(SOILS, read_soils)? {
        Some(Mix { palette, size, shares }) => builder.build_with(|span| SoilMix::new(palette, size, shares, span)),
        None => builder.build(),
    };
    built.map_err(|error| file.malformed(error))
}

fn read_roofs(input: &mut In) -> Result<Vec<Roof>, Error> {
    let mut roofs = Vec::new();
    // One too many is enough for the builder to refuse.
    while input.left() > 0 && roofs.len() <= MAX_ROOFS {
        let middle = [input.array()?, input.array()?, input.array()?].map(f64::from_le_bytes);
        let [x, z, radians] = [input.array()?, input.array()?, input.array()?].map(f32::from_le_bytes);
        roofs.push(Roof { middle, size: [x, z], radians });
    }
    Ok(roofs)
}

/// Soils whose constants have not been checked.
struct Mix {
    palette: Vec<Soil>,
    size: [u32; 2],
    shares: Vec<[u8; MAX_SOILS]>,
}

fn read_soils(input: &mut In) -> Result<Mix, Error> {
    let [count] = input.array()?.map(usize::from);
    if !(1..=MAX_SOILS).contains(&count) {
        return Err(input.malformed(format_args!("there are {count} soils, not 1 to {MAX_SOILS}")));
    }
    let mut palette: Vec<Soil> = (0..count).map(|_| read_soil(input)).collect::<Result<_, _>>()?;
    let size = read_pair(input)?;
    SoilMix::check_size(size).map_err(|error| input.malformed(error))?;
    let samples = size[0] as usize * size[1] as usize;
    let after_samples = input.left().checked_sub((MAX_SOILS * samples) as u64);
    let has_strengths = after_samples == Some((count * size_of::<[f32; 4]>()) as u64);
    if !(after_samples == Some(0) || has_strengths) || (count == 1 && samples > 1) {
        return Err(input.malformed("the samples do not fit the size"));
    }
    let mut shares = vec![[0; MAX_SOILS]; samples];
    input.fill(shares.as_flattened_mut())?;
    for soil in palette.iter_mut().filter(|_| has_strengths) {
        let mut number = || input.array().map(f32::from_le_bytes);
        *soil = soil.shear(number()?, number()?, number()?).density(number()?);
    }
    let sum = |shares: &[u8]| shares.iter().copied().map(u32::from).sum::<u32>();
    match shares.iter().all(|sample| sum(&sample[..count]) == 255 && sum(&sample[count..]) == 0) {
        true => Ok(Mix { palette, size, shares }),
        false => Err(input.malformed("the shares of a sample do not add up")),
    }
}

fn read_soil(input: &mut In) -> Result<Soil, Error> {
    let [code] = input.array()?;
    let finish = [Finish::Snow, Finish::Sand, Finish::Mud].into_iter().find(|&finish| finish as u8 == code);
    let finish = finish.ok_or_else(|| input.malformed(format_args!("there is no finish {code}")))?;
    let mut number = || input.array().map(f32::from_le_bytes);
    let (bekker, rim, repose, roughness) = ([number()?, number()?, number()?], number()?, number()?, number()?);
    let colours = [input.array()?, input.array()?];
    Ok(Soil(SoilParts { bekker, rim, repose, roughness, colours, ..Soil::preset(finish).0 }))
}

/// The bits of sample `i` if it lay in the plane of its three neighbours before it.
fn predicted(samples: &[f32], width: usize, i: usize) -> u32 {
    let back = |exists: bool, steps: usize| if exists { samples[i - steps].to_bits() } else { 0 };
    let (left, above) = (!i.is_multiple_of(width), i >= width);
    back(left, 1).wrapping_add(back(above, width)).wrapping_sub(back(left && above, width + 1))
}

/// Each sample is stored as its miss from the prediction, zigzagged so that small misses of either sign have
/// zeros in their high bytes. A row's bytes go plane by plane, which puts those zeros together for deflate.
fn write_map(out: &mut Out, map: &Heightmap) {
    out.bytes(map.size().map(u32::to_le_bytes).as_flattened());
    let (samples, width) = (map.samples(), map.size()[0] as usize);
    let mut planes = vec![0; 4 * width];
    for start in (0..samples.len()).step_by(width) {
        for x in 0..width {
            let miss = samples[start + x].to_bits().wrapping_sub(predicted(samples, width, start + x)) as i32;
            let folded = (miss << 1 ^ miss >> 31).to_le_bytes();
            (0..4).for_each(|plane| planes[plane * width + x] = folded[plane]);
        }
        out.bytes(&planes);
    }
}

fn read_map(input: &mut In) -> Result<Heightmap, Error> {
    let size = check_size(read_pair(input)?).map_err(|error| input.malformed(error))?;
    if input.left() != 4 * u64::from(size[0]) * u64::from(size[1]) {
        return Err(input.malformed("the samples do not fit the size"));
    }
    let [width, height] = size.map(|side| side as usize);
    let (mut samples, mut planes) = (Vec::with_capacity(width * height), vec![0; 4 * width]);
    for _ in 0..height {
        input.fill(&mut planes)?;
        for x in 0..width {
            let folded = u32::from_le_bytes([0, 1, 2, 3].map(|plane| planes[plane * width + x]));
            let miss = folded >> 1 ^ (folded & 1).wrapping_neg();
            samples.push(f32::from_bits(predicted(&samples, width, samples.len()).wrapping_add(miss)));
        }
    }
    Heightmap::from_samples(size, samples).map_err(|error| input.malformed(error))
}
