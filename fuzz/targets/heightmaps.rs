//! PNG, RAW, HGT, EXR and GeoTIFF heightmaps.
#![no_main]

use std::io::Cursor;

use exr::prelude::{Encoding, SpecificChannels, WritableImage};
use gouge::{ByteOrder, HeightmapReader};
use gouge_fuzz::parts::{self, RAW, part};
use gouge_fuzz::pictures::{pattern, png};
use gouge_fuzz::sow;
use tiff::encoder::{Compression, TiffEncoder, colortype};
use tiff::tags::Tag;

fn exr(encoding: Encoding) -> Vec<u8> {
    let channels = SpecificChannels::build().with_channel("Y").with_pixel_fn(|at| (at.x() as f32,));
    let (image, mut file) = (exr::image::Image::from_encoded_channels((16, 8), encoding, channels), Vec::new());
    image.write().non_parallel().to_buffered(Cursor::new(&mut file)).unwrap();
    part(RAW, &file)
}

fn geotiff(compression: Compression) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap().with_compression(compression);
    let mut image = encoder.new_image::<colortype::Gray32Float>(3, 2).unwrap();
    image.encoder().write_tag(Tag::GdalNodata, "-9999").unwrap();
    image.write_data(&[1.0, -2.0, -9999.0, 4.0, -32768.0, 6.0]).unwrap();
    part(RAW, file.get_ref())
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = vec![png([5, 3], 8, 0, &[]), png([5, 3], 16, 0, &[]), png([5, 3], 16, 6, &[])];
    seeds.push(part(RAW, &pattern(2 * 9 * 9)));
    seeds.extend([Encoding::UNCOMPRESSED, Encoding::FAST_LOSSLESS, Encoding::SMALL_FAST_LOSSLESS].map(exr));
    seeds.extend([Compression::Uncompressed, Compression::Lzw, Compression::Packbits].map(geotiff));
    let by_gdal: [&[u8]; 3] = [
        include_bytes!("../../crates/gouge/tests/core/pictures/files/mask.tif"),
        include_bytes!("../../crates/gouge/tests/core/pictures/files/alpha_planar.tif"),
        include_bytes!("../../crates/gouge/tests/core/pictures/files/sparse_nan.tif"),
    ];
    seeds.extend(by_gdal.map(|file| part(RAW, file)));
    seeds
}

libfuzzer_sys::fuzz_target!(init: sow("heightmaps", seeds()), |input: &[u8]| {
    let file = parts::file(input);
    let told = HeightmapReader::new().size([9, 9]).byte_order(ByteOrder::Big).signed(true).no_data(0.0);
    let plain = HeightmapReader::new();
    for map in [plain.decode(&file), told.decode(&file), plain.decode_named("a.hgt", &file)].into_iter().flatten() {
        let ([width, height], [low, high]) = (map.value.size(), map.value.range());
        assert_eq!(map.value.samples().len(), width as usize * height as usize);
        assert!(low.is_finite() && high.is_finite() && map.value.samples().iter().all(|y| (low..=high).contains(y)));
    }
});
