//! The images and brushes that records may name.

use std::collections::HashMap;

use super::exact::ImageHash;
use super::form::Form;
use crate::brush::Recipe;
use crate::{Brush, Error, Image};

/// The images that a replay can use. A record names an image by its [`hash`](Image::hash), so add
/// each image brush, pattern and sole while loading. Other shapes need no entry.
///
/// ```
/// use gouge::{Brush, Catalogue, Cover, Edit, Error, Image, PixelRecord, PixelTerrain};
///
/// let image = Image::from_fn([8, 8], |[x, y]| [0, 0, 0, if x > y { 255 } else { 0 }])?;
/// let record = PixelRecord::from(&Edit::carve(Brush::from_image(&image, Cover::ALPHA)?, [20, 20]));
///
/// let mut terrain = PixelTerrain::builder().size([64, 64]).solid([120, 80, 40]).build()?;
/// let mut catalogue = Catalogue::new();
/// assert!(matches!(terrain.replay(&record, &catalogue), Err(Error::UnknownImage { .. })));
/// catalogue.add_image(&image);
/// assert_eq!(terrain.replay(&record, &catalogue)?.removed(), 28);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    images: HashMap<u64, Image>,
    brushes: HashMap<Form, Brush>,
}

impl Catalogue {
    /// An empty catalogue.
    pub fn new() -> Catalogue {
        Catalogue::default()
    }

    /// Adds an image, for use as a brush, a pattern or a sole.
    pub fn add_image(&mut self, image: &Image) -> &mut Catalogue {
        self.images.insert(image.hash(), image.clone());
        self
    }

    /// Adds a brush, and its image if it has one. Records that use the brush then share it rather
    /// than rasterise it anew, and are not held to the limits of [`PixelRecord::edit`](super::PixelRecord::edit).
    pub fn add_brush(&mut self, brush: &Brush) -> &mut Catalogue {
        if let Recipe::Image(image, _) = brush.recipe() {
            self.add_image(image);
        }
        self.brushes.insert(Form::new(brush), brush.clone());
        self
    }

    pub(super) fn image(&self, ImageHash(hash): ImageHash) -> Result<&Image, Error> {
        self.images.get(&hash).ok_or(Error::UnknownImage { hash })
    }

    pub(super) fn brush(&self, form: &Form) -> Option<&Brush> {
        self.brushes.get(form)
    }
}
