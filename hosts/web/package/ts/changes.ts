import { ready } from "./answer.js";
import { Handle } from "./handle.js";
import * as raw from "./raw.js";
import type { Picture, Rect } from "./values.js";

/** How much of a terrain one reader, or one peer, has seen. A new one has seen nothing. */
export class Cursor extends Handle {
  /** @internal */
  get raw(): raw.Seen {
    return this.held as raw.Seen;
  }

  constructor();
  /** @internal */
  constructor(seen: raw.Seen);
  constructor(seen?: raw.Seen) {
    ready();
    super(seen ?? new raw.Seen(), "Cursor");
  }
}

/** A rectangle of the land's colours, in straight alpha. */
export interface Patch extends Rect {
  data: Uint8ClampedArray<ArrayBuffer>;
}

export interface Changes {
  /** The cursor had not seen this level. Clear your copy first, since the patches leave out what is empty. */
  isWhole: boolean;
  patches: Patch[];
}

/** What `Terrain.draw` needs of a `CanvasRenderingContext2D`. It is spelt out so that a server needs no DOM types. */
export interface Context2D {
  readonly canvas: { readonly width: number; readonly height: number };
  clearRect(x: number, y: number, width: number, height: number): void;
  createImageData(width: number, height: number): Picture;
  putImageData(image: Picture, x: number, y: number): void;
}
