//! Saves of ground that has soils.

use gouge::internal::{inflate_sections, reseal};
use gouge::{Error, Press, Save, Soil};

use super::*;

const CLAY: Soil = Soil::MUD.bekker(0.7, 16.0, 1262.0).rim(0.25).repose_degrees(60.0).roughness(0.1);

fn mixed(edge: f32) -> SoftGround {
    let [east, south] = [[2, 1], [1, 2]].map(|size| Heightmap::from_samples(size, [0.0, edge]).unwrap());
    let builder = SoftGround::builder([4.0, 4.0]).soil(Soil::SAND).soil_where(Soil::SNOW, east);
    builder.soil_where(CLAY.colours([1, 2, 3], [4, 5, 6]), south).build().unwrap()
}

fn soils_section(save: &Save) -> Option<usize> {
    inflate_sections(save.as_bytes()).unwrap().iter().position(|(tag, _)| tag == b"GSOL")
}

#[test]
fn a_whole_save_keeps_the_soils_and_plain_ground_has_none() {
    for mut ground in [mixed(1.0), SoftGround::builder([4.0, 4.0]).soil(CLAY).build().unwrap()] {
        let mut loaded = SoftGround::from_save(&ground.to_save().unwrap()).unwrap();
        for place in texels([0, 0], [20, 20]).map(|at| at.map(|v| v as f32 * 0.2)) {
            assert_eq!(loaded.soil(place), ground.soil(place));
        }
        let press = Press::new(&Shape::cuboid([1.5, 0.1, 1.5]), [2.0, 0.0, 2.0]).load(1e5);
        [&mut ground, &mut loaded].into_iter().for_each(|ground| ground.apply(&press).unwrap());
        assert_eq!(loaded.hash(), ground.hash());
        assert!(loaded.to_save_against(&ground).is_ok(), "it is the same level");
    }
    assert_eq!(soils_section(&SoftGround::new([4.0, 4.0]).unwrap().to_save().unwrap()), None);
}

#[test]
fn other_soils_make_another_level() {
    let save = mixed(1.0).to_save_against(&mixed(1.0)).unwrap();
    mixed(1.0).resume(&save).unwrap();
    for mut other in [mixed(0.9), SoftGround::new([4.0, 4.0]).unwrap()] {
        assert!(matches!(other.resume(&save), Err(Error::WrongLevel { .. })));
    }
}

#[test]
fn made_up_soils_are_refused() {
    let save = mixed(1.0).to_save().unwrap();
    // The count, three soils of 31 bytes, the size, and four samples.
    let (size, samples) = (94, 102);
    let edits: [(usize, &[u8]); 9] = [
        (0, &[0]),
        (0, &[5]),
        (1, &[3]),
        (2, &f32::NAN.to_le_bytes()),
        (size, &[0]),
        (size, &[255; 8]),
        (size, &[0, 32, 0, 0, 0, 32, 0, 0]),
        (samples, &[254]),
        (samples, &[0, 0, 0, 255]),
    ];
    for (at, bytes) in edits {
        let mut sections = inflate_sections(save.as_bytes()).unwrap();
        sections[soils_section(&save).unwrap()].1[at..at + bytes.len()].copy_from_slice(bytes);
        let forged = Save::from_bytes(&reseal(save.as_bytes(), &sections).unwrap()).unwrap();
        let read = || assert!(matches!(SoftGround::from_save(&forged), Err(Error::Malformed { .. })), "at {at}");
        assert!(allocation_counter::measure(read).bytes_max < 1_000_000);
    }
}
