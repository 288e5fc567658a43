//! Gusanos folders.

use gouge::{Brush, Error, Layer, Material};

use super::{HARD, SOFT, Substance, assert_refused, folder, indexed_png, noted, packed, rgba_png, substance};

fn table(index: u8) -> Substance {
    let only = [(Layer::Destructible, Material::SHOTS_ONLY), (Layer::Indestructible, Material::BODIES_ONLY)];
    [HARD, None, SOFT, Some(only[0]), Some(only[1]), None, HARD, HARD].get(usize::from(index)).copied().flatten()
}

/// With a palette of two equal colours, whatever the depth.
pub fn bmp([width, height]: [i32; 2], depth: i32, compression: i32, data: &[u8]) -> Vec<u8> {
    let fields = [62 + data.len() as i32, 0, 62, 40, width, height, 1 | depth << 16, compression, 0, 0, 0, 2, 0, 7, 7];
    [b"BM", fields.map(i32::to_le_bytes).as_flattened(), data].concat()
}

#[test]
fn the_stored_index_is_the_material_at_every_depth() {
    for depth in [1, 2, 4, 8] {
        let indices: Vec<_> = (0..11 * 25).map(|at| (at % (1 << depth)) as u8).collect();
        let mut rows = packed(&indices, 11, depth as usize, 4);
        let downwards = bmp([11, -25], depth, 0, &rows.concat());
        rows.reverse();
        let core = [26 + (3 << depth), 12, 11 | 25 << 16, 1 | depth << 16].map(i32::to_le_bytes);
        let os2 = [&b"BM\0\0\0\0\0\0\0\0"[..], core.as_flattened(), &vec![0; 3 << depth], &rows.concat()].concat();
        let mut files =
            vec![indexed_png(11, depth as u8, &indices), downwards, bmp([11, 25], depth, 0, &rows.concat())];
        files.extend((depth != 2).then_some(os2));
        for (file, name) in files.iter().zip(["Material.PNG", "material.bmp", "MATERIAL.BMP", "material.bmp"]) {
            let level = folder(&[("CONFIG.CFG", b""), (name, file)]).unwrap();
            let found: Vec<_> = (0..11 * 25).map(|at| substance(&level, [at % 11, at / 11])).collect();
            assert_eq!(found, indices.iter().copied().map(table).collect::<Vec<_>>(), "{name} at {depth} bits");
        }
    }
    let runs = bmp([4, 1], 8, 1, &[1, 1, 3, 2, 0, 1]);
    let level = folder(&[("material.bmp", &runs)]).unwrap();
    assert_eq!([0, 1, 3].map(|x| substance(&level, [x, 0])), [None, SOFT, SOFT]);
    assert!(noted(&level, "config.cfg") && noted(&level, "coloured by material"));
}

#[test]
fn a_narrow_picture_is_drawn_out_and_digging_uncovers_the_background() {
    let (picture, behind) = (rgba_png([3, 1], |[x, _]| [100 + x as u8, 0, 0, 0]), rgba_png([4, 1], |_| [0, 9, 0, 255]));
    let material = indexed_png(4, 8, &[1, 2, 0, 0]);
    let files =
        [("config.cfg", &b""[..]), ("material.png", &material), ("level.png", &picture), ("background.png", &behind)];
    for (files, uncovered) in [(&files[..], [0, 9, 0, 255]), (&files[..3], [50, 0, 0, 255])] {
        let mut level = folder(files).unwrap();
        assert!(level.notes.len() == 1 && noted(&level, "3x1, not 4x1"));
        assert_eq!([0, 1, 2, 3].map(|x| level.value.composite([x, 0])), [100, 101, 102, 102].map(|r| [r, 0, 0, 255]));
        level.value.carve(&Brush::circle(9), [1, 0]);
        assert_eq!([0, 1].map(|x| level.value.composite([x, 0])), [[100, 0, 0, 255], uncovered]);
    }
}

#[test]
fn double_res_halves_the_pictures_unless_it_is_off_or_in_a_comment() {
    let (material, picture) = (indexed_png(2, 8, &[2, 2]), rgba_png([4, 2], |[x, _]| [20 * x as u8, 0, 0, 255]));
    let on = ["double_res=1", "\u{feff}double_res = true\r\n", "a = 2 # b\n/* c *//**/ double_res = 1"];
    let off = ["double_res = 0", "# double_res = 1", "/*\ndouble_res = 1\n*/", "no_double_res = 1", "// double_res=1"];
    let typed_on = [
        "double_res = \"1\"",
        "DOUBLE_RES='True';",
        "\"Double_Res\": yes",
        "double_res 1",
        "# a\rdouble_res=on",
        "name = \"#1\" double_res = +1.0",
        "d\0o\0u\0b\0l\0e\0_\0r\0e\0s\0=\x001\0",
    ];
    let typed_off = ["double_res = \"0\"", "double_res = 1\nDouble_Res = FALSE", "name = \"double_res = 1\""];
    let on = on.into_iter().chain(typed_on).map(|config| (config, 50));
    for (config, red) in on.chain(off.into_iter().chain(typed_off).map(|config| (config, 20))) {
        let level = folder(&[("config.cfg", config.as_bytes()), ("material.png", &material), ("level.png", &picture)]);
        let level = level.unwrap().value;
        assert_eq!((level.size(), level.colour([1, 0])[0]), ([2, 1], red), "{config}");
    }
}

#[test]
fn magenta_shows_the_paralax_or_nothing() {
    let (picture, far) = (rgba_png([2, 1], |_| [255, 0, 255, 255]), rgba_png([1, 1], |_| [1, 2, 3, 255]));
    let material = indexed_png(2, 8, &[1, 0]);
    let level = folder(&[("material.png", &material), ("level.png", &picture), ("paralax.png", &far)]).unwrap();
    assert_eq!([0, 1].map(|x| level.value.composite([x, 0])), [[1, 2, 3, 255]; 2]);
    assert_eq!(substance(&level, [1, 0]), HARD);
    let level = folder(&[("material.png", &material), ("level.png", &picture)]).unwrap();
    assert_eq!([0, 1].map(|x| level.value.composite([x, 0])[3]), [0; 2]);
}

#[test]
fn faults_are_named() {
    assert_refused(folder(&[("config.cfg", b"")]), "no material.png");
    assert_refused(folder(&[("material.png", &rgba_png([1, 1], |_| [0; 4]))]), "full colour");
    let material = indexed_png(1, 8, &[0]);
    assert_refused(folder(&[("material.png", &material), ("Level.png", b"?")]), "Level.png");
    let huge = bmp([9000, 9000], 8, 1, &[0, 1]);
    for files in [&[("material.bmp", &huge[..])][..], &[("material.png", &material), ("level.bmp", &huge)]] {
        assert!(matches!(folder(files).unwrap_err().cause(), Error::TooLarge { .. }));
    }
}
