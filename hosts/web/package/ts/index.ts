import { setMemory } from "./answer.js";
import load, { type InitInput } from "./raw.js";
import type { Bytes } from "./values.js";

export { Brush, type BrushOrRadius, type CoverOptions } from "./brush.js";
export { type Changes, type Context2D, Cursor, type Patch } from "./changes.js";
export type { CarveOptions, EditOptions, FillOptions, Ink, Report } from "./edits.js";
export { type ErrorKind, GougeError } from "./error.js";
export type { Anchors, Island } from "./islands.js";
export type { DecodeOptions, Layers } from "./levels.js";
export type { Flier, Reaction, StepOptions, Stepped, Substance } from "./living.js";
export { type Flight, type Motion, type Moved, Mover, type MoverOptions, Projectile, type ProjectileOptions } from "./movers.js";
export { type OutlineOptions, Outlines, type Region } from "./outlines.js";
export { Collider, Filter, type FilterOptions, type Hit, type Immersion } from "./queries.js";
export { type Piece, type Pixels, Terrain } from "./terrain.js";
export { type Bytes, type Colour, type Edges, type Layer, Material, type Picture, type Point, type Rect, type Rgba } from "./values.js";

let loading: Promise<void> | undefined;

/**
 * Loads the WebAssembly module. Await it once before anything else; later calls do nothing more.
 * It finds the module beside the package. If your bundler moves that, pass the address or the bytes of `gouge/gouge.wasm`.
 */
export function init(module?: string | { href: string } | Bytes): Promise<void> {
  loading ??= load({ module_or_path: module as InitInput }).then(
    ({ memory }) => setMemory(memory),
    (error: unknown) => {
      // So that a load which the network broke can be tried again.
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
