//! Finding a level's files, on disk and by name.

use gouge::{Error, LevelReader, PixelTerrain};

use super::{assert_refused, folder, hedgewars, indexed_png, lierox, noted};

#[test]
fn the_kind_comes_from_the_content_and_the_name_from_the_path() {
    let root = tempfile::tempdir().unwrap();
    let (file, pit) = (root.path().join("duel.png"), root.path().join("Pit"));
    std::fs::write(&file, lierox::image("LieroX Level", 1)).unwrap();
    std::fs::create_dir(&pit).unwrap();
    assert_refused(LevelReader::new().open(&pit), "map.png");
    std::fs::write(pit.join("MATERIAL.PNG"), indexed_png(3, 4, &[0, 1, 2])).unwrap();
    for (path, name, size) in [(file, "duel.png", [3, 2]), (pit, "Pit", [3, 1])] {
        let level = PixelTerrain::open(path).unwrap();
        assert_eq!((level.name(), level.size()), (name, size));
    }
}

#[cfg(feature = "save")]
#[test]
fn a_whole_save_opens_as_a_level_and_a_difference_names_its_own() {
    let root = tempfile::tempdir().unwrap();
    let mut level = PixelTerrain::decode(&lierox::pixmap()).unwrap();
    level.set_name("castle");
    level.save(root.path().join("slot")).unwrap();
    let opened = PixelTerrain::open(root.path().join("slot")).unwrap();
    assert_eq!((opened.name(), opened.hash()), ("castle", level.hash()));
    assert_refused(super::decode(level.to_save_against(&level).unwrap().as_bytes()), "castle");
}

#[test]
fn files_from_an_archive_may_lie_in_one_folder_but_not_in_two() {
    let mask = hedgewars::mask();
    let level = folder(&[("pit\\MASK.PNG", b"?"), ("pit/mask.png", &mask), ("pit/gfx/map.png", b"?"), ("a.txt", b"")]);
    assert!(noted(&level.unwrap(), "but for case"));
    assert_refused(folder(&[("a/mask.png", &mask), ("b/map.png", &mask)]), "one folder");
}

#[cfg(unix)]
#[test]
fn huge_files_and_pipes_are_refused_unread() {
    use gouge::{Brush, Cover, Heightmap, Image};

    let root = tempfile::tempdir().unwrap();
    let (huge, pipe) = (root.path().join("huge"), root.path().join("map.png"));
    std::fs::File::create(&huge).unwrap().set_len(1 << 31).unwrap();
    assert!(matches!(PixelTerrain::open(&huge).unwrap_err().cause(), Error::TooLarge { .. }));
    std::fs::File::create(&huge).unwrap().set_len(1 << 30).unwrap();
    let used = allocation_counter::measure(|| assert_refused(LevelReader::new().open(&huge), "nor is it"));
    assert!(used.bytes_max < 1 << 20, "{used:?}");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for path in [&pipe, std::path::Path::new("/dev/zero")] {
        let brush = Brush::open(path, Cover::ALPHA);
        for refusal in
            [Image::open(path).err(), brush.err(), Heightmap::open(path).err(), PixelTerrain::open(path).err()]
        {
            assert!(refusal.unwrap().to_string().contains("a device or a pipe"));
        }
    }
    assert_refused(LevelReader::new().open(pipe), "pipe");
    assert_refused(LevelReader::new().open(root.path()), "pipe");
}
