import { ready } from "./answer.js";
import * as check from "./checks.js";
import { rawPicture } from "./pictures.js";
import * as raw from "./raw.js";
import type { Bytes, Picture, Point } from "./values.js";

const COVERS = ["alpha", "light", "dark", "key"] as const;
const KEPT_CIRCLES = 64;

export interface CoverOptions {
  /** Which pixels are the brush. By `key`, magenta digs and other colours paint the rim. The default is by alpha. */
  cover?: (typeof COVERS)[number];
  /** From 0 to 255. The default is 128. */
  threshold?: number;
}

/** Which pixels an edit covers, measured from its position. It works them out when first used, so keep those that you reuse. */
export class Brush {
  /** @internal */
  readonly raw: raw.Brush;

  private constructor(make: () => raw.Brush) {
    ready();
    this.raw = make();
  }

  static circle(radius: number): Brush {
    return new Brush(() => raw.Brush.circle(check.length("radius", radius)));
  }

  /** Centred on the position. */
  static rectangle(width: number, height: number): Brush {
    return new Brush(() => raw.Brush.rectangle(check.length("width", width), check.length("height", height)));
  }

  /** A tunnel between two offsets from the position. */
  static capsule(from: Point, to: Point, radius: number): Brush {
    const [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map((offset) => check.pixel("an offset", offset));
    return new Brush(() => raw.Brush.capsule(x0, y0, x1, y1, check.length("radius", radius)));
  }

  /** A ragged crater, so many pixels wide. */
  static explosion(side: number): Brush {
    return new Brush(() => raw.Brush.explosion(check.length("side", side)));
  }

  static polygon(corners: readonly Point[]): Brush {
    return new Brush(() => raw.Brush.polygon(new Float32Array(corners.flatMap(({ x, y }) => [x, y]))));
  }

  /** From an `ImageData`, or the bytes of a PNG. */
  static fromImage(picture: Picture | Bytes, options: CoverOptions = {}): Brush {
    const { cover, threshold } = check.options(options, ["cover", "threshold"]);
    const rule = cover === undefined ? undefined : check.choice("cover", cover, COVERS);
    return new Brush(() => raw.Brush.picture(rawPicture("picture", picture), rule, check.optional(check.byte, "threshold", threshold)));
  }

  /** Clockwise on the screen. */
  rotated(radians: number): Brush {
    return new Brush(() => this.raw.rotated(radians));
  }

  scaled(factor: number): Brush {
    return new Brush(() => this.raw.scaled(factor));
  }
}

/** A brush, or the radius of a circle. */
export type BrushOrRadius = Brush | number;

const circles = new Map<number, raw.Brush>();

/** @internal */
export function rawBrush(brush: BrushOrRadius): raw.Brush {
  if (typeof brush !== "number") return check.instance("brush", brush, Brush, "a Brush or a radius").raw;
  const radius = check.length("radius", brush);
  const kept = circles.get(radius);
  if (kept) return kept;
  if (circles.size === KEPT_CIRCLES) {
    const [[oldest, dropped]] = circles;
    circles.delete(oldest);
    dropped.free();
  }
  const circle = raw.Brush.circle(radius);
  circles.set(radius, circle);
  return circle;
}
