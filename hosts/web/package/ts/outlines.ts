import * as answer from "./answer.js";
import * as check from "./checks.js";
import { Handle } from "./handle.js";
import { type Filter, rawFilter } from "./queries.js";
import * as raw from "./raw.js";
import { type Terrain, rawTerrain } from "./terrain.js";
import type { Point, Rect } from "./values.js";

export interface OutlineOptions {
  /** How many pixels a polygon may stray from the land. The default is 1. */
  tolerance?: number;
  /** Convex `pieces` that fill the land, which is the default, or the closed `loops` round it and its holes. */
  form?: "pieces" | "loops";
  /** The most corners of a piece. Box2D and Planck take 8. */
  maxCorners?: number;
  filter?: Filter;
}

/** A square of 64 pixels, and its land. Polygons run clockwise on the screen, and holes the other way. */
export interface Region extends Rect {
  polygons: Point[][];
}

const readPolygon = (): Point[] => answer.list(answer.point);

/** Traces a terrain into polygons for a physics engine, and after an edit only the part that changed. */
export class Outlines extends Handle {
  readonly #asLoops: boolean;

  /** @internal */
  get raw(): raw.Outlines {
    return this.held as raw.Outlines;
  }

  constructor(options: OutlineOptions = {}) {
    const { tolerance = 1, form = "pieces", maxCorners, filter } = check.options(options, ["tolerance", "form", "maxCorners", "filter"]);
    const land = rawFilter(filter);
    super(new raw.Outlines(tolerance, land, check.optional(check.whole, "maxCorners", maxCorners)), "Outlines");
    this.#asLoops = check.choice("form", form, ["pieces", "loops"]) === 1;
  }

  /** The regions that have changed since the last call. One that was emptied has no polygons. */
  update(terrain: Terrain): Region[] {
    answer.begin(this.raw.update(rawTerrain("terrain", terrain), this.#asLoops));
    return answer.list(() => ({ ...answer.rect(), polygons: answer.list(readPolygon) }));
  }

  /** The whole level's loops as of the last `update`, with the cuts between regions removed. */
  loops(): Point[][] {
    answer.begin(this.raw.loops());
    return answer.list(readPolygon);
  }
}
