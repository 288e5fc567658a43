//! Snapshots, saves and deltas of soft ground.

use gouge::{Delta, Save, SoftGround};

use crate::ground::gougeGround;
use crate::pointers::{changed, create, given, items, lend, put};
use crate::status::{call, gougeStatus};
use crate::values::gougeCursor;

/// It depends on the content alone, and is the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetHash(ground: *const gougeGround, hash: *mut u64) -> gougeStatus {
    call(|| put("hash", hash, given("ground", ground)?.0.hash()))
}

/// For rollback, which checks each frame: unlike the other, it does not read every tile after snowfall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetRollbackHash(ground: *const gougeGround, hash: *mut u64) -> gougeStatus {
    call(|| put("hash", hash, given("ground", ground)?.0.rollback_hash()))
}

/// A cheap copy, which shares every tile until one side changes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_CreateSnapshot(
    ground: *const gougeGround,
    snapshot: *mut *mut gougeGround,
) -> gougeStatus {
    call(|| create("snapshot", snapshot, gougeGround(given("ground", ground)?.0.snapshot())))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Restore(ground: *mut gougeGround, snapshot: *const gougeGround) -> gougeStatus {
    call(|| {
        given("snapshot", snapshot)?;
        if !std::ptr::eq(ground, snapshot) {
            changed("ground", ground)?.0.restore(&(*snapshot).0);
        }
        Ok(())
    })
}

/// If `level` is NULL, a whole save, for gougeDecodeGround. Otherwise only what differs from that level as it was made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Save(
    ground: *const gougeGround,
    level: *const gougeGround,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let ground = &given("ground", ground)?.0;
        let save = level.as_ref().map_or_else(|| ground.to_save(), |level| ground.to_save_against(&level.0))?;
        lend("bytes", bytes, capacity, count, save.as_bytes())
    })
}

/// A ground from a whole save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDecodeGround(
    bytes: *const u8,
    length: usize,
    ground: *mut *mut gougeGround,
) -> gougeStatus {
    call(|| {
        create(
            "ground",
            ground,
            gougeGround(SoftGround::from_save(&Save::from_bytes(items("bytes", bytes, length)?)?)?),
        )
    })
}

/// Takes a save. For a difference, `level` is the level as it was made, or NULL if the ground still is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Resume(
    ground: *mut gougeGround,
    level: *const gougeGround,
    bytes: *const u8,
    length: usize,
) -> gougeStatus {
    call(|| {
        let level = if std::ptr::eq(ground, level) { None } else { level.as_ref() };
        let (ground, save) = (&mut changed("ground", ground)?.0, Save::from_bytes(items("bytes", bytes, length)?)?);
        match level {
            Some(level) => Ok(ground.resume_against(&level.0, &save)?),
            None => Ok(ground.resume(&save)?),
        }
    })
}

/// A cursor that has seen everything so far, for a peer that is up to date.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_CreateCursor(
    ground: *const gougeGround,
    cursor: *mut *mut gougeCursor,
) -> gougeStatus {
    call(|| create("cursor", cursor, gougeCursor(given("ground", ground)?.0.cursor())))
}

/// What a peer lacks since its cursor. These may come in any order, but each must come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetDelta(
    ground: *const gougeGround,
    cursor: *mut gougeCursor,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let ground = &given("ground", ground)?.0;
        changed("cursor", cursor)?
            .advance(|cursor| lend("bytes", bytes, capacity, count, ground.delta(cursor)?.as_bytes()))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_ApplyDelta(
    ground: *mut gougeGround,
    bytes: *const u8,
    length: usize,
) -> gougeStatus {
    call(|| Ok(changed("ground", ground)?.0.apply_delta(&Delta::from_bytes(items("bytes", bytes, length)?)?)?))
}
