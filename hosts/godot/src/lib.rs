//! Gouge's nodes for Godot 4. `docs/godot.md` is their manual, and the comments on classes, properties and functions
//! are the editor's built-in help.
//!
//! The nodes do their work in notifications, and never in `_ready` or `_process`: a user's script on the node would
//! replace those. A change only asks for a `flush`, which Godot calls when physics may be altered again.

mod failure;
mod ground;
mod pictures;
mod pixel;

#[expect(unsafe_code, reason = "Godot's entry point is an unsafe trait")]
mod entry {
    use godot::prelude::*;

    struct Gouge;

    // SAFETY: the library holds no unsafe code of its own.
    #[gdextension]
    unsafe impl ExtensionLibrary for Gouge {}
}
