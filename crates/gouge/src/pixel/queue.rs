//! Edits that wait for the next update.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Brush, Cover, Edit, Ink, PixelTerrain, Position, Report};
use crate::error::Error;

/// A [`Brush`], or the name of a file to load one from. Strings and paths convert into it.
#[derive(Clone, Debug)]
pub struct BrushSource(Source);

#[derive(Clone, Debug)]
enum Source {
    Ready(Brush),
    File(PathBuf, Cover),
}

impl BrushSource {
    /// An image file, and the rule that says which of its pixels are the brush.
    pub fn file(path: impl Into<PathBuf>, cover: Cover) -> BrushSource {
        BrushSource(Source::File(path.into(), cover))
    }
}

impl From<Brush> for BrushSource {
    fn from(brush: Brush) -> BrushSource {
        BrushSource(Source::Ready(brush))
    }
}

impl From<&Brush> for BrushSource {
    fn from(brush: &Brush) -> BrushSource {
        brush.clone().into()
    }
}

macro_rules! from_file_name {
    ($($name:ty),*) => {$(
        impl From<$name> for BrushSource {
            fn from(path: $name) -> BrushSource {
                BrushSource::file(path, Cover::default())
            }
        }
    )*};
}
from_file_name!(&str, String, &String, &Path, PathBuf, &PathBuf);

/// What came of one queued edit.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The tag that the edit was queued with, or 0.
    pub tag: u64,
    /// What it did, or why its brush could not be loaded.
    pub result: Result<Report, Error>,
    /// The edit as it was applied, with its brush loaded, to log or to send. `None` if it was skipped.
    pub edit: Option<Edit>,
}

/// A handle for deforming terrain from anywhere. Clones are cheap, share one queue and can go to
/// any thread. [`PixelTerrain::update`] applies each edit exactly once, in the order queued.
///
/// Each edit is logged through `tracing` at debug level, with its position and whether that came
/// from the screen.
///
/// ```
/// use gouge::{Brush, EditQueue, PixelTerrain};
///
/// let mut terrain = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
/// let queue = EditQueue::new();
/// let weapon = queue.clone();
/// std::thread::spawn(move || weapon.carve(Brush::explosion(64), [200, 350])).join().unwrap();
/// queue.carve("brushes/missing.dds", [300, 100]);
///
/// let outcomes = terrain.update(&queue);
/// assert!(outcomes[0].result.is_ok() && outcomes[1].result.is_err());
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct EditQueue(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    root: PathBuf,
    waiting: Mutex<Vec<(u64, Edit<BrushSource>)>>,
    loaded: Mutex<HashMap<(PathBuf, Cover), Brush>>,
}

/// Nothing under these locks is left half done by a panic, so a poisoned one is still good.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl EditQueue {
    /// An empty queue, whose file names are relative to the working directory.
    pub fn new() -> EditQueue {
        EditQueue::default()
    }

    /// An empty queue, whose file names are relative to `root`.
    pub fn with_root(root: impl Into<PathBuf>) -> EditQueue {
        EditQueue(Arc::new(Shared { root: root.into(), ..Shared::default() }))
    }

    /// Queues [`Edit::carve`].
    pub fn carve(&self, brush: impl Into<BrushSource>, at: impl Into<Position>) {
        self.push(Edit::carve(brush, at));
    }

    /// Queues [`Edit::fill`].
    pub fn fill(&self, brush: impl Into<BrushSource>, at: impl Into<Position>, ink: impl Into<Ink>) {
        self.push(Edit::fill(brush, at, ink));
    }

    /// Queues [`Edit::paint`].
    pub fn paint(&self, brush: impl Into<BrushSource>, at: impl Into<Position>, ink: impl Into<Ink>) {
        self.push(Edit::paint(brush, at, ink));
    }

    /// Queues any edit.
    pub fn push(&self, edit: Edit<impl Into<BrushSource>>) {
        self.push_tagged(edit, 0);
    }

    /// Queues an edit whose [`Outcome`] will carry `tag`.
    pub fn push_tagged(&self, edit: Edit<impl Into<BrushSource>>, tag: u64) {
        let edit = edit.map_brush(Into::into);
        lock(&self.0.waiting).push((tag, edit));
    }

    /// How many edits are waiting.
    pub fn len(&self) -> usize {
        lock(&self.0.waiting).len()
    }

    /// Whether no edit is waiting.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops the waiting edits. Loaded brushes stay loaded.
    pub fn clear(&self) {
        lock(&self.0.waiting).clear();
    }

    /// The brush for a source. A file is read the first time that it is asked for, so call this
    /// while loading to keep the disk out of a frame.
    pub fn brush(&self, source: impl Into<BrushSource>) -> Result<Brush, Error> {
        self.load(&source.into())
    }

    fn load(&self, source: &BrushSource) -> Result<Brush, Error> {
        let key = match &source.0 {
            Source::Ready(brush) => return Ok(brush.clone()),
            Source::File(path, cover) => (self.0.root.join(path), *cover),
        };
        let mut loaded = lock(&self.0.loaded);
        if let Some(brush) = loaded.get(&key) {
            return Ok(brush.clone());
        }
        let brush = Brush::open(&key.0, key.1)?;
        loaded.insert(key, brush.clone());
        Ok(brush)
    }
}

impl PixelTerrain {
    /// Applies the waiting edits in order, and says what came of each. An edit whose brush cannot
    /// be loaded is skipped, with an error that names the file; the others are not affected.
    pub fn update(&mut self, queue: &EditQueue) -> Vec<Outcome> {
        let waiting = std::mem::take(&mut *lock(&queue.0.waiting));
        let apply = |(tag, edit): (u64, Edit<BrushSource>)| {
            let Position { pixel, screen } = edit.position();
            let mode = if screen.is_some() { "screen" } else { "world" };
            let brush = &edit.brush().0;
            tracing::debug!(op = edit.name(), x = pixel[0], y = pixel[1], mode, ?screen, ?brush, tag, "edit");
            match queue.load(edit.brush()).map(|brush| edit.map_brush(|_| brush)) {
                Ok(edit) => Outcome { tag, result: Ok(self.apply(&edit)), edit: Some(edit) },
                Err(error) => {
                    tracing::warn!(%error, tag, "edit skipped");
                    Outcome { tag, result: Err(error), edit: None }
                }
            }
        };
        waiting.into_iter().map(apply).collect()
    }
}
