//! Checks of what C passes. Each takes the argument's name, for the message.

use std::mem::MaybeUninit;

use crate::status::{Failure, Result, gougeStatus, invalid};

/// What a default def has in its `internalValue`.
pub(crate) const DEFAULTED: u32 = 0x6775_6f67;

#[cold]
fn null(name: &str) -> Failure {
    Failure(gougeStatus::NullPointer, format!("`{name}` is NULL"))
}

#[inline(always)]
pub(crate) unsafe fn given<'a, T>(name: &str, pointer: *const T) -> Result<&'a T> {
    pointer.as_ref().ok_or_else(|| null(name))
}

#[inline(always)]
pub(crate) unsafe fn changed<'a, T>(name: &str, pointer: *mut T) -> Result<&'a mut T> {
    pointer.as_mut().ok_or_else(|| null(name))
}

/// Where a result goes. Take it before changing anything, so that a null pointer costs nothing.
#[inline(always)]
pub(crate) unsafe fn place<'a, T>(name: &str, pointer: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    changed(name, pointer.cast())
}

#[inline(always)]
pub(crate) unsafe fn put<T>(name: &str, pointer: *mut T, value: T) -> Result {
    place(name, pointer).map(|place| _ = place.write(value))
}

/// For a result that the caller need not ask for.
#[inline(always)]
pub(crate) unsafe fn offer<T>(pointer: *mut T, value: impl FnOnce() -> T) {
    if !pointer.is_null() {
        pointer.write(value());
    }
}

/// Hands C a new handle.
pub(crate) unsafe fn create<T>(name: &str, pointer: *mut *mut T, value: T) -> Result {
    place(name, pointer).map(|place| _ = place.write(Box::into_raw(Box::new(value))))
}

pub(crate) unsafe fn destroy<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(Box::from_raw(handle));
    }
}

pub(crate) unsafe fn items<'a, T>(name: &str, first: *const T, length: usize) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(invalid(name, format_args!("{length} items long"), "no longer than memory"));
    }
    if first.is_null() { Err(null(name)) } else { Ok(std::slice::from_raw_parts(first, length)) }
}

/// The first `needed` items of a buffer that is `length` long.
pub(crate) unsafe fn at_least<'a, T>(name: &str, first: *const T, length: usize, needed: usize) -> Result<&'a [T]> {
    fits(name, length, needed)?;
    items(name, first, needed)
}

/// The same, to write to.
pub(crate) unsafe fn room<'a, T>(name: &str, first: *mut T, capacity: usize, needed: usize) -> Result<&'a mut [T]> {
    let length = at_least(name, first, capacity, needed)?.len();
    Ok(if length == 0 { &mut [] } else { std::slice::from_raw_parts_mut(first, length) })
}

fn fits(name: &str, length: usize, needed: usize) -> Result {
    if length >= needed {
        return Ok(());
    }
    Err(Failure(gougeStatus::ShortBuffer, format!("`{name}` has room for {length} items, but {needed} are needed")))
}

/// Says how many values there are, and writes them if they all fit.
pub(crate) unsafe fn lend<T: Copy>(
    name: &str,
    first: *mut T,
    capacity: usize,
    count: *mut usize,
    values: &[T],
) -> Result {
    put("count", count, values.len())?;
    room(name, first, capacity, values.len()).map(|room| room.copy_from_slice(values))
}

/// The one of `choices` that an enum's number stands for.
pub(crate) fn pick<T: Copy>(name: &str, number: i32, choices: &[T]) -> Result<T> {
    let choice = usize::try_from(number).ok().and_then(|index| choices.get(index));
    choice.copied().ok_or_else(|| invalid(name, number, format_args!("from 0 to {}", choices.len() - 1)))
}

pub(crate) fn length(name: &str, value: i32) -> Result<u32> {
    u32::try_from(value).map_err(|_| invalid(name, value, "0 or more"))
}

pub(crate) fn defaulted(internal_value: u32) -> Result {
    if internal_value == DEFAULTED {
        return Ok(());
    }
    Err(Failure(gougeStatus::Invalid, "the def did not start from its gougeDefault function".into()))
}
