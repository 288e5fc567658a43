import * as answer from "./answer.js";
import * as check from "./checks.js";
import * as raw from "./raw.js";
import type { Layer, Point } from "./values.js";

export interface FilterOptions {
  layer?: Layer;
  /** These materials alone. */
  only?: readonly number[];
  without?: readonly number[];
  /** Meets liquid and gas as if they were land. */
  fluids?: boolean;
  /** With `false`, passes through powder that is falling. */
  falling?: boolean;
}

/** Which land a query or an edit sees. Keep those that you reuse. */
export class Filter {
  /** @internal */
  readonly raw: raw.Filter;

  constructor(options: FilterOptions = {}) {
    answer.ready();
    const { layer, only, without = [], fluids = false, falling = true } = check.options(options, ["layer", "only", "without", "fluids", "falling"]);
    const isRock = layer === undefined ? undefined : check.choice("layer", layer, ["destructible", "indestructible"]) === 1;
    this.raw = new raw.Filter(isRock, check.optional(check.materials, "only", only), check.materials("without", without), fluids, falling);
  }
}

let allLand: Filter | undefined;

/** @internal */
export function rawFilter(filter: Filter | undefined): raw.Filter {
  return check.instance("filter", filter ?? (allLand ??= new Filter()), Filter, "a Filter").raw;
}

/** A shape to ask about, centred on the position of the query. Keep those that you reuse. */
export class Collider {
  /** @internal */
  readonly raw: raw.Collider;

  private constructor(make: () => raw.Collider) {
    answer.ready();
    this.raw = make();
  }

  static point(): Collider {
    return new Collider(() => raw.Collider.point());
  }

  static circle(radius: number): Collider {
    return new Collider(() => raw.Collider.circle(check.number("radius", radius)));
  }

  static rectangle(width: number, height: number): Collider {
    return new Collider(() => raw.Collider.rectangle(check.number("width", width), check.number("height", height)));
  }

  static capsule(from: Point, to: Point, radius: number): Collider {
    return new Collider(() => raw.Collider.capsule(from.x, from.y, to.x, to.y, check.number("radius", radius)));
  }
}

/** @internal */
export function rawCollider(collider: Collider): raw.Collider {
  return check.instance("collider", collider, Collider, "a Collider").raw;
}

/** Where a ray or a moving shape first met land. */
export interface Hit {
  /** The share of the way that it got. */
  time: number;
  distance: number;
  /** Of the shape's centre. */
  position: Point;
  /** Of the contact. */
  point: Point;
  normal: Point;
  pixel: Point;
  material: number;
  layer: Layer;
}

/** @internal */
export function readHit(): Hit {
  return {
    time: answer.number(),
    distance: answer.number(),
    position: answer.point(),
    point: answer.point(),
    normal: answer.point(),
    pixel: answer.point(),
    material: answer.integer(),
    layer: answer.flag() ? "indestructible" : "destructible",
  };
}

/** How much of a shape lies in one material. */
export interface Immersion {
  material: number;
  pixels: number;
  /** Of the shape's area. */
  share: number;
  depth: number;
  centre: Point;
}

/** @internal */
export function readImmersion(): Immersion {
  return { material: answer.integer(), pixels: answer.integer(), share: answer.number(), depth: answer.number(), centre: answer.point() };
}
