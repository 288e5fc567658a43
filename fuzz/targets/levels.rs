//! Levels of every game, as one file or a folder, and palettes.
#![no_main]

use gouge::LevelReader;
use gouge_fuzz::parts::{self, FILE, RAW, SIZED, TILED, join, part};
use gouge_fuzz::pictures::{encoded, pattern, png, words};
use gouge_fuzz::{pixel, sow};

fn lierox(magic: &str, kind: u32) -> Vec<u8> {
    let text = |text: &str, length| format!("{text:\0<length$}").into_bytes();
    let header = [text(magic, 32), words(&[0]), text("Name", 64), words(&[4, 4, kind]), text("Dirt", 32), words(&[1])];
    part(RAW, &header.concat())
}

fn folder(files: &[(&str, &[u8])]) -> Vec<u8> {
    join(&Vec::from_iter(files.iter().flat_map(|(name, file)| [part(FILE, name.as_bytes()), file.to_vec()])))
}

fn seeds() -> Vec<Vec<u8>> {
    let (picture, double, indexed) = (png([4, 4], 8, 6, &[]), png([8, 8], 8, 2, &[]), png([4, 4], 4, 3, &[]));
    let bitmap = encoded(image::GrayImage::from_raw(4, 4, pattern(16)).unwrap(), image::ImageFormat::Bmp);
    let pixels = part(SIZED, &[pattern(96), [1, 2, 4, 0].repeat(4)].concat());
    let fine = parts::file(&png([8, 16], 8, 2, &[]));
    let fine = part(RAW, &[&b"OLX hi-res data\0"[..], &words(&[fine.len() as u32]), &fine].concat());
    let (liero, palette) = (part(TILED, &[160, 160, 12, 19]), part(RAW, &[&b"POWERLEVEL"[..], &[9; 768]].concat()));
    let sized = part(RAW, b"OLLEVEL2\0\x02\0\x02\0\xa0\x0c\x13\0");
    vec![
        join(&[lierox("LieroX Level", 1), pixels.clone(), fine]),
        join(&[lierox("LieroX CTF Level", 1), pixels, part(RAW, &[0; 12])]),
        join(&[lierox("LieroX Level", 0), part(RAW, &[15, 0]), part(RAW, &words(&[1, 0, 2, 2]))]),
        join(&[liero.clone(), part(RAW, b"\r\n")]),
        join(&[liero, palette.clone()]),
        join(&[sized.clone(), palette, part(RAW, &[&b"MODERNLV"[..], &[1; 20]].concat())]),
        join(&[sized.clone(), part(FILE, b"palette"), part(RAW, &pattern(768))]),
        sized,
        png([640, 32], 1, 3, &[b"w2lv\0\0\0\0"]),
        png([8, 8], 8, 3, &[b"waLV\0\0\0\0", b"tRNS\0"]),
        folder(&[("map.png", &picture), ("Mask.PNG", &picture), ("map.cfg", b"rCave\n4\n")]),
        folder(&[("mask.png", &picture)]),
        folder(&[("config.cfg", b"rdouble_res = 1\n"), ("material.png", &indexed), ("level.png", &double)]),
        folder(&[("config.cfg", b""), ("material.bmp", &bitmap), ("level.png", &picture), ("paralax.png", &double)]),
    ]
}

libfuzzer_sys::fuzz_target!(init: sow("levels", seeds()), |input: &[u8]| {
    let mut files = parts::files(input);
    let (_, file) = files.remove(0);
    let read = match files.first() {
        None => LevelReader::new().decode(&file),
        Some(_) if file.is_empty() => LevelReader::new().decode_files(files),
        Some((_, palette)) => LevelReader::new().palette(palette).and_then(|reader| reader.decode(&file)),
    };
    if let Ok(level) = read {
        pixel::exercise(level.value);
    }
});
