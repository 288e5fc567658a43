//! Places of tiles, and of pixels in them.

use gouge::internal::{Plane, SIDE};

/// A tile's column and row.
pub(super) type Coord = [u32; 2];

/// The indices of a plane's pixels.
pub(super) fn indices(plane: &Plane) -> impl Iterator<Item = usize> {
    plane.iter().enumerate().flat_map(|(y, &row)| {
        let rests = std::iter::successors(Some(row), |row| Some(row & row.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| y * SIDE + rest.trailing_zeros() as usize)
    })
}
