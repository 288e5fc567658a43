//! Positions in the world. An `f32` is only good to a millimetre at 16 km, so they are kept as `f64`.

/// A point of the world, in metres, with y up. Write one as `[x, y, z]`, or pass your engine's vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub(crate) [f64; 3]);

impl<T: Into<[f32; 3]>> From<T> for Point {
    fn from(point: T) -> Point {
        Point(point.into().map(f64::from))
    }
}

impl Point {
    /// A point in double precision, for levels where single is too coarse.
    pub fn precise(point: impl Into<[f64; 3]>) -> Point {
        Point(point.into())
    }

    /// x, y and z.
    pub fn to_array(self) -> [f64; 3] {
        self.0
    }

    /// Where it lies, seen from above.
    pub fn place(self) -> Place {
        Place([self.0[0], self.0[2]])
    }
}

/// A place on the ground, in metres. Write one as `[x, z]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place(pub(crate) [f64; 2]);

impl<T: Into<[f32; 2]>> From<T> for Place {
    fn from(place: T) -> Place {
        Place(place.into().map(f64::from))
    }
}

impl Place {
    /// A place in double precision, for levels where single is too coarse.
    pub fn precise(place: impl Into<[f64; 2]>) -> Place {
        Place(place.into())
    }

    /// x and z.
    pub fn to_array(self) -> [f64; 2] {
        self.0
    }
}
