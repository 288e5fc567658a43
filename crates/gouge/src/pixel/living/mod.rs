//! Living land: pixels that fall, flow, rise and react.
//!
//! | Files | Hold |
//! | --- | --- |
//! | `substance`, `reaction`, `presets`, `declare` | What materials do, as a user says it |
//! | `chemistry`, `dice` | The same as tables, and chance |
//! | `rule` | What a step does to each pixel |
//! | `step`, `wake`, `budget`, `passes` | Which tiles a step visits, and on which threads |
//! | `flier`, `flying`, `room` | Thrown debris, and finding room for it and for liquid that is pushed aside |
//! | `state`, `bytes` | What a terrain holds beside its tiles |
//! | `look` | What renderers read |
//! | `site`, `matter`, `barriers`, `rows` | Reading and writing those tiles |

mod barriers;
mod budget;
pub(crate) mod bytes;
pub(crate) mod chemistry;
mod declare;
mod dice;
pub(crate) mod flier;
mod flying;
pub(crate) mod look;
pub(crate) mod matter;
mod passes;
mod presets;
mod reaction;
pub(crate) mod room;
pub(crate) mod rows;
mod rule;
mod site;
pub(crate) mod state;
mod step;
mod stepped;
mod stepping;
pub(crate) mod substance;
mod tile_set;
mod vectors;
mod wake;

pub use reaction::Reaction;
pub use stepped::{Reacted, Stepped};
pub use stepping::{Stepping, Threads};
pub use substance::{Phase, Substance};
