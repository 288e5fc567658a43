//! Snapshots, saves and deltas of pixel terrain.

use gouge::{Delta, Save};

use crate::pointers::{changed, create, given, items, lend, put};
use crate::status::{call, gougeStatus};
use crate::terrain::gougeTerrain;
use crate::values::gougeCursor;

/// It depends on the content alone, and is the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetHash(terrain: *const gougeTerrain, hash: *mut u64) -> gougeStatus {
    call(|| put("hash", hash, given("terrain", terrain)?.land.hash()))
}

/// A cheap copy, which shares every tile until one side changes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_CreateSnapshot(
    terrain: *const gougeTerrain,
    snapshot: *mut *mut gougeTerrain,
) -> gougeStatus {
    call(|| create("snapshot", snapshot, given("terrain", terrain)?.land.snapshot().into()))
}

/// Cursors and outlines see it as a change to the tiles that differ.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Restore(
    terrain: *mut gougeTerrain,
    snapshot: *const gougeTerrain,
) -> gougeStatus {
    call(|| {
        given("snapshot", snapshot)?;
        if !std::ptr::eq(terrain, snapshot) {
            changed("terrain", terrain)?.land.restore(&(*snapshot).land);
        }
        Ok(())
    })
}

/// If `level` is NULL, a whole save, for gougeDecodeTerrain. Otherwise only what differs from that level as it was loaded.
/// A buffer that is too short costs the whole work, so lend a roomy one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Save(
    terrain: *const gougeTerrain,
    level: *const gougeTerrain,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let land = &given("terrain", terrain)?.land;
        let save = level.as_ref().map_or_else(|| land.to_save(), |level| land.to_save_against(&level.land))?;
        lend("bytes", bytes, capacity, count, save.as_bytes())
    })
}

/// Takes a save. For a difference, `level` is the level as it was loaded, or NULL if the terrain still is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Resume(
    terrain: *mut gougeTerrain,
    level: *const gougeTerrain,
    bytes: *const u8,
    length: usize,
) -> gougeStatus {
    call(|| {
        let level = if std::ptr::eq(terrain, level) { None } else { level.as_ref() };
        let (land, save) = (&mut changed("terrain", terrain)?.land, Save::from_bytes(items("bytes", bytes, length)?)?);
        match level {
            Some(level) => Ok(land.resume_against(&level.land, &save)?),
            None => Ok(land.resume(&save)?),
        }
    })
}

/// A cursor that has seen everything so far, for a peer that is up to date.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_CreateCursor(
    terrain: *const gougeTerrain,
    cursor: *mut *mut gougeCursor,
) -> gougeStatus {
    call(|| create("cursor", cursor, gougeCursor(given("terrain", terrain)?.land.cursor())))
}

/// What a peer lacks since its cursor. The peer must apply one cursor's deltas in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetDelta(
    terrain: *const gougeTerrain,
    cursor: *mut gougeCursor,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let land = &given("terrain", terrain)?.land;
        changed("cursor", cursor)?
            .advance(|cursor| lend("bytes", bytes, capacity, count, land.delta(cursor)?.as_bytes()))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_ApplyDelta(
    terrain: *mut gougeTerrain,
    bytes: *const u8,
    length: usize,
) -> gougeStatus {
    call(|| Ok(changed("terrain", terrain)?.land.apply_delta(&Delta::from_bytes(items("bytes", bytes, length)?)?)?))
}
