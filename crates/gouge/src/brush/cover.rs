//! Which pixels of an image make up a brush.

use crate::image::{Rgba, luma};

/// Which pixels of an image make up a brush.
///
/// The default goes by alpha, but refuses an image with no transparent pixel, which is more likely
/// a black and white mask than a plain rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cover {
    pub(crate) rule: Rule,
    pub(crate) threshold: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    /// The default: as `Alpha`, but an image that it covers whole is refused.
    Unsaid,
    Alpha,
    Light,
    Dark,
    Key,
    /// What a colour-keyed brush paints.
    Rim,
}

impl Default for Cover {
    fn default() -> Cover {
        Cover { rule: Rule::Unsaid, threshold: 128 }
    }
}

impl Cover {
    /// Pixels whose alpha is at least the threshold.
    pub const ALPHA: Cover = Cover { rule: Rule::Alpha, threshold: 128 };
    /// Pixels with an alpha of 128 or more whose luma is at least the threshold.
    pub const LIGHT: Cover = Cover { rule: Rule::Light, threshold: 128 };
    /// Pixels with an alpha of 128 or more whose luma is below the threshold.
    pub const DARK: Cover = Cover { rule: Rule::Dark, threshold: 128 };
    /// Colour-keyed, as in LieroX: pure magenta is the shape, black is nothing, and a carve paints every
    /// other colour on the destructible land around its hole. Pixels whose alpha is below the threshold
    /// are nothing.
    pub const KEY: Cover = Cover { rule: Rule::Key, threshold: 128 };

    /// The same rule with a threshold other than 128.
    #[must_use]
    pub const fn threshold(self, threshold: u8) -> Cover {
        Cover { threshold, ..self }
    }

    #[inline]
    pub(super) fn covers(&self, pixel: Rgba) -> bool {
        match self.rule {
            Rule::Unsaid | Rule::Alpha => pixel[3] >= self.threshold,
            Rule::Light => pixel[3] >= 128 && luma(pixel) >= self.threshold,
            Rule::Dark => pixel[3] >= 128 && luma(pixel) < self.threshold,
            Rule::Key => pixel[3] >= self.threshold && matches!(pixel, [255, 0, 255, _]),
            Rule::Rim => pixel[3] >= self.threshold && !matches!(pixel, [255, 0, 255, _] | [0, 0, 0, _]),
        }
    }
}
