//! JPEG and WebP files that Pillow wrote.

use gouge::{Error, Image};

use super::stored;

/// Each shows 32x16 pixels in four quarters.
pub const FILES: [&str; 5] =
    ["quarters.jpg", "quarters_progressive.jpg", "quarters_cmyk.jpg", "quarters_lossy.webp", "quarters_turned.webp"];
/// Top left, top right, bottom left and bottom right.
const COLOURS: [[u8; 4]; 4] = [[200, 30, 30, 255], [30, 200, 30, 255], [30, 30, 200, 255], [220, 220, 220, 255]];

/// Which of the colours is in each quarter.
fn quarters(image: &Image) -> [usize; 4] {
    let [width, height] = image.size();
    [[1, 1], [3, 1], [1, 3], [3, 3]].map(|[x, y]| {
        let found = image.pixel([x * width / 4, y * height / 4]).unwrap();
        COLOURS.iter().position(|colour| colour.iter().zip(found).all(|(a, b)| a.abs_diff(b) < 8)).unwrap()
    })
}

#[test]
fn each_kind_is_read_whole_and_refused_when_cut() {
    for name in FILES {
        let file = std::fs::read(stored(name)).unwrap();
        let image = Image::decode(&file).unwrap();
        assert_eq!((image.size(), quarters(&image)), ([32, 16], [0, 1, 2, 3]), "{name}");
        assert!(Image::decode(&[&file[..], b"a trailer"].concat()).is_ok(), "{name}");
        assert!(matches!(Image::decode(&file[..file.len() - 12]), Err(Error::Malformed { .. })), "{name}");
    }
}

#[test]
fn a_jpeg_is_turned_as_its_exif_data_says() {
    let file = std::fs::read(stored(FILES[0])).unwrap();
    let orders = [
        [0, 1, 2, 3],
        [1, 0, 3, 2],
        [3, 2, 1, 0],
        [2, 3, 0, 1],
        [0, 2, 1, 3],
        [2, 0, 3, 1],
        [3, 1, 2, 0],
        [1, 3, 0, 2],
    ];
    for (orientation, order) in (1..).zip(orders) {
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let image = Image::decode(&[&file[..2], exif, &[orientation], &[0; 6], &file[2..]].concat()).unwrap();
        assert_eq!((image.size(), quarters(&image)), (if orientation < 5 { [32, 16] } else { [16, 32] }, order));
    }
}

#[test]
fn a_jpeg_that_claims_more_than_it_holds_is_refused_from_its_header() {
    let mut file = std::fs::read(stored(FILES[0])).unwrap();
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    for (side, cause) in [(16_000u16, "cut short"), (60_000, "limit")] {
        file[frame + 5..frame + 9].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        let refusal = Image::decode(&file).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
