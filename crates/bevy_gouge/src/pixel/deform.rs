//! Asking for edits from any system.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use gouge::Ink;

use super::edits::Edits;
use super::request::{BrushRef, EditRequest, Operation};

/// Where an edit lands. A `Vec2` or a `Vec3` converts into it, as a point of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Spot {
    /// A point of the world.
    World(Vec2),
    /// A point such as `Window::cursor_position` gives, as seen by the topmost 2D camera whose
    /// viewport holds it. Cameras that draw to a window come first.
    #[cfg(feature = "2d")]
    Viewport(Vec2),
    /// The same, as seen by this camera.
    #[cfg(feature = "2d")]
    ViewportOf(Entity, Vec2),
}

impl From<Vec2> for Spot {
    fn from(world: Vec2) -> Spot {
        Spot::World(world)
    }
}

impl From<Vec3> for Spot {
    fn from(world: Vec3) -> Spot {
        Spot::World(world.truncate())
    }
}

/// Deforms pixel terrain. Edits apply in the order asked for, in
/// [`GougeSystems::Deform`](crate::GougeSystems::Deform), to every [`Terrain`](super::Terrain) under
/// the brush. An edit whose brush is still loading waits, and so do those after it. One whose brush
/// cannot be loaded is logged and skipped.
///
/// A brush's pixel is one unit of the world, and the brush stands upright in the world however the
/// terrain is turned or scaled. It is not mirrored or stretched to make up for a terrain that is.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn explode(mut deform: Deform) {
///     deform.carve(Brush::circle(32), vec2(100.0, -40.0)).debris();
///     deform.carve("brushes/face.png", vec2(0.0, 0.0)).tag(7);
/// }
/// ```
#[derive(SystemParam)]
pub struct Deform<'w, 's> {
    edits: ResMut<'w, Edits>,
    cameras: Cameras<'w, 's>,
}

#[cfg(feature = "2d")]
type Cameras<'w, 's> =
    Query<'w, 's, (&'static Camera, &'static GlobalTransform, &'static bevy::camera::RenderTarget), With<Camera2d>>;
#[cfg(not(feature = "2d"))]
type Cameras<'w, 's> = std::marker::PhantomData<(&'w (), &'s ())>;

impl Deform<'_, '_> {
    /// Asks for a [`gouge::Edit::carve`].
    pub fn carve(&mut self, brush: impl Into<BrushRef>, at: impl Into<Spot>) -> &mut EditRequest {
        self.push(Operation::Carve, brush.into(), at.into())
    }

    /// Asks for a [`gouge::Edit::erase`].
    pub fn erase(&mut self, brush: impl Into<BrushRef>, at: impl Into<Spot>) -> &mut EditRequest {
        self.push(Operation::Erase, brush.into(), at.into())
    }

    /// Asks for a [`gouge::Edit::convert`].
    pub fn convert(
        &mut self,
        brush: impl Into<BrushRef>,
        at: impl Into<Spot>,
        material: gouge::Material,
    ) -> &mut EditRequest {
        self.push(Operation::Convert(material), brush.into(), at.into())
    }

    /// Asks for a [`gouge::Edit::fill`].
    pub fn fill(&mut self, brush: impl Into<BrushRef>, at: impl Into<Spot>, ink: impl Into<Ink>) -> &mut EditRequest {
        self.push(Operation::Fill(ink.into()), brush.into(), at.into())
    }

    /// Asks for a [`gouge::Edit::paint`].
    pub fn paint(&mut self, brush: impl Into<BrushRef>, at: impl Into<Spot>, ink: impl Into<Ink>) -> &mut EditRequest {
        self.push(Operation::Paint(ink.into()), brush.into(), at.into())
    }

    /// How many edits have yet to be applied.
    pub fn waiting(&self) -> usize {
        self.edits.waiting.len()
    }

    fn push(&mut self, operation: Operation, brush: BrushRef, at: Spot) -> &mut EditRequest {
        let position = to_world(&self.cameras, at).filter(|position| position.is_finite());
        debug!(?at, ?position, ?brush, "edit");
        self.edits.waiting.push_back_mut(EditRequest::new(operation, brush, position))
    }
}

/// Cameras are read at once, so an edit that waits lands where it was aimed.
#[cfg(feature = "2d")]
fn to_world(cameras: &Cameras, spot: Spot) -> Option<Vec2> {
    let ((camera, transform, _), point) = match spot {
        Spot::World(point) => return Some(point),
        Spot::ViewportOf(camera, point) => (cameras.get(camera).ok()?, point),
        Spot::Viewport(point) => {
            let shows = |camera: &Camera| camera.logical_viewport_rect().is_some_and(|rect| rect.contains(point));
            let showing = cameras.iter().filter(|(camera, ..)| camera.is_active && shows(camera));
            let is_window = |target: &_| matches!(*target, bevy::camera::RenderTarget::Window(_));
            (showing.max_by_key(|(camera, _, target)| (is_window(*target), camera.order))?, point)
        }
    };
    camera.viewport_to_world_2d(transform, point).ok()
}

#[cfg(not(feature = "2d"))]
fn to_world(_: &Cameras, Spot::World(point): Spot) -> Option<Vec2> {
    Some(point)
}
