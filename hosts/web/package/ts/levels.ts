import { ready } from "./answer.js";
import * as check from "./checks.js";
import { rawPicture } from "./pictures.js";
import * as raw from "./raw.js";
import type { Bytes, Colour, Picture } from "./values.js";

const ROLES = ["destructible", "indestructible", "background", "destroyed", "materials"] as const;

/** A level's layers, each an `ImageData` or the bytes of a PNG. All but the background must be of one size. */
export interface Layers {
  destructible?: Picture | Bytes;
  /** Rock, which carving leaves. */
  indestructible?: Picture | Bytes;
  background?: Picture | Bytes;
  /** The destructible layer starts out dug under this picture's dark pixels. */
  destroyed?: Picture | Bytes;
  /** Its red is each pixel's material. */
  materials?: Picture | Bytes;
  /** The level's size, where no picture gives it. */
  width?: number;
  height?: number;
  /** Fills the level with land of this colour. */
  solid?: Colour;
  /** The least alpha of a solid pixel. The default is 128. */
  threshold?: number;
  /** Keeps no colours, as suits a server. */
  collisionOnly?: boolean;
}

export interface DecodeOptions {
  /** Whether pure black is empty, in a level that is one picture. */
  blackIsAir?: boolean;
  /** A file with the colours of a Liero level. */
  palette?: Bytes;
  /** Is told what was missing from a file, or guessed. The default is `console.warn`. */
  onNote?: (note: string) => void;
}

/** @internal */
export function build(layers: Layers): raw.Terrain {
  ready();
  const { width, height, solid, threshold, collisionOnly = false } = layers;
  check.options(layers, [...ROLES, "width", "height", "solid", "threshold", "collisionOnly"]);
  let builder = new raw.Layers();
  for (const [role, name] of ROLES.entries()) {
    if (layers[name] !== undefined) builder = builder.picture(role, rawPicture(name, layers[name]));
  }
  if (width !== undefined || height !== undefined) builder = builder.size(check.whole("width", width!), check.whole("height", height!));
  return builder.build(check.optional(check.colour, "solid", solid), check.optional(check.byte, "threshold", threshold), collisionOnly);
}

/** @internal */
export function decode(file: Bytes, options: DecodeOptions): raw.Terrain {
  ready();
  const { blackIsAir, palette, onNote = console.warn } = check.options(options, ["blackIsAir", "palette", "onNote"]);
  const decoded = new raw.Decoded(check.bytes("file", file), blackIsAir, check.optional(check.bytes, "palette", palette));
  decoded.notes().forEach((note) => onNote(note));
  return decoded.into_terrain();
}
