//! Moving and turning a whole ground.

use super::level::Placement;
use super::{Point, SoftGround};
use crate::error::{Error, require};

impl SoftGround {
    /// Turns the ground as it was built about the world's y axis, and then moves it, as an engine's transform would.
    /// Its prints go with it, and every call goes on taking and giving the world's positions and directions. It is cheap
    /// enough for each frame, as for the deck of a ferry.
    ///
    /// A positive angle turns z towards x. The placement is not saved, sent, restored or hashed. It fails unless the
    /// translation is within 10⁹ m of zero and the angle is finite.
    ///
    /// ```
    /// let mut deck = gouge::SoftGround::builder([3.0, 20.0]).origin([-1.5, 0.0, -10.0]).build()?;
    /// deck.set_placement([50.0, 4.0, 50.0], 45_f32.to_radians())?;
    /// assert_eq!(deck.height([56.0, 56.0]), Some(4.3));
    /// assert_eq!(deck.height([50.0, 56.0]), None);
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn set_placement(&mut self, translation: impl Into<Point>, radians: f32) -> Result<(), Error> {
        let Point(translation) = translation.into();
        require(translation.iter().all(|v| v.abs() <= 1e9), "translation", translation, "within 1e9 m of zero")?;
        require(radians.is_finite(), "radians", radians, "finite")?;
        self.staging.placement = Some(Placement::new(translation, radians.into()));
        self.refresh_land();
        Ok(())
    }

    /// The translation and the angle that [`set_placement`](Self::set_placement) last set. Both start at zero.
    pub fn placement(&self) -> (Point, f32) {
        (Point(self.land.placement.translation), self.land.placement.radians as f32)
    }
}
