import * as answer from "./answer.js";
import * as check from "./checks.js";
import { rawPicture } from "./pictures.js";
import { type Filter, rawFilter } from "./queries.js";
import type * as raw from "./raw.js";
import type { Colour, Layer, Picture, Point, Rect, Rgba } from "./values.js";

/** What an edit did, in pixels. */
export interface Report {
  removed: number;
  added: number;
  /** A carve's rim is among these. */
  painted: number;
  /** Of all of those, if there are any. */
  bounds: Rect | null;
  /** With the option `countMaterials`. */
  byMaterial: readonly { material: number; pixels: number }[];
  /** With the option `debris`: the pixels that were removed. */
  debris: readonly (Point & { colour: Rgba })[];
}

export interface EditOptions {
  /** Keeps the edit to some layers or materials. */
  only?: Filter;
}

export interface CarveOptions extends EditOptions {
  /** Scorches the land round the hole. */
  rim?: { width: number; colour: Colour };
  /** Also removes loose pieces of up to so many pixels. */
  specks?: number;
  /** Spares materials that are harder. */
  strength?: number;
  debris?: boolean;
  countMaterials?: boolean;
  /** On living land, turns the land round the hole into a material, so that the walls slide in. */
  loosen?: { width: number; material: number };
  /** On living land, throws what is removed as that material, at up to so many pixels a step. */
  throw?: { material: number; speed: number };
}

export interface FillOptions extends EditOptions {
  material?: number;
  layer?: Layer;
  /** Draws over destructible land too. */
  replace?: boolean;
}

/** A colour, a pattern that repeats, or the brush's own picture. */
export type Ink = Colour | Picture | "picture";

/** @internal */
export const CARVE_KEYS = ["only", "rim", "specks", "strength", "debris", "countMaterials", "loosen", "throw"] as const;
/** @internal */
export const FILL_KEYS = ["only", "material", "layer", "replace"] as const;

/** @internal */
export function rawInk(ink: Ink): [number | undefined, raw.Picture | undefined] {
  if (ink === "picture") return [undefined, undefined];
  const isPattern = typeof ink === "object" && ink !== null && "data" in ink;
  return isPattern ? [undefined, rawPicture("ink", ink)] : [check.colour("ink", ink), undefined];
}

/** @internal */
export function setOptions(edit: raw.Edit, options: CarveOptions & FillOptions): void {
  const { only, rim, specks, strength, loosen, throw: thrown, material, layer } = options;
  if (only) edit.only(rawFilter(only));
  if (rim) edit.rim(check.byte("rim.width", rim.width), check.colour("rim.colour", rim.colour));
  if (specks !== undefined) edit.specks(check.byte("specks", specks));
  if (strength !== undefined) edit.strength(check.byte("strength", strength));
  if (options.debris) edit.debris();
  if (options.countMaterials) edit.count_materials();
  if (loosen) edit.loosen(check.byte("loosen.width", loosen.width), check.byte("loosen.material", loosen.material));
  if (thrown) edit.throw_as(check.byte("throw.material", thrown.material), check.byte("throw.speed", thrown.speed));
  if (material !== undefined) edit.material(check.byte("material", material));
  if (layer !== undefined && check.choice("layer", layer, ["destructible", "indestructible"]) === 1) edit.indestructible();
  if (options.replace) edit.replace();
}

const readCount = (): Report["byMaterial"][number] => ({ material: answer.integer(), pixels: answer.integer() });
const readSpeck = (): Report["debris"][number] => ({ x: answer.integer(), y: answer.integer(), colour: answer.rgba() });

/** @internal */
export function readReport(address: number): Report {
  answer.begin(address);
  return {
    removed: answer.integer(),
    added: answer.integer(),
    painted: answer.integer(),
    bounds: answer.maybe(answer.rect),
    byMaterial: answer.list(readCount),
    debris: answer.list(readSpeck),
  };
}

const NONE = Object.freeze([]);

/** @internal */
export function readCarved(address: number): Report {
  answer.begin(address);
  const removed = answer.integer();
  return { removed, added: 0, painted: 0, bounds: removed > 0 ? answer.rect() : null, byMaterial: NONE, debris: NONE };
}
