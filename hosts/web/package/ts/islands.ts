import * as answer from "./answer.js";
import type * as raw from "./raw.js";
import type { Edges, Point, Rect } from "./values.js";

/** What holds land up, besides indestructible pixels. By default, the bottom edge does. */
export interface Anchors {
  /** These sides, in place of the bottom. */
  edges?: Edges;
  materials?: readonly number[];
  /** Any piece with more pixels than this. */
  maxArea?: number;
  /** The largest part, if nothing else is held. It is for a loose piece that is carved again. */
  largest?: boolean;
}

/** Land that nothing holds up. */
export class Island {
  readonly bounds: Rect;
  readonly area: number;
  readonly centreOfMass: Point;
  /** About that centre, where each pixel has a mass of 1. */
  readonly inertia: number;
  /** @internal */
  readonly raw: raw.Island;

  /** @internal */
  constructor(island: raw.Island) {
    this.raw = island;
    answer.begin(island.about());
    this.bounds = answer.rect();
    this.area = answer.number();
    this.centreOfMass = answer.point();
    this.inertia = answer.number();
  }
}
