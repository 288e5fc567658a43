import * as answer from "./answer.js";
import * as check from "./checks.js";
import { type Filter, type Hit, rawFilter, readHit } from "./queries.js";
import * as raw from "./raw.js";
import { type Terrain, rawTerrain } from "./terrain.js";
import type { Point } from "./values.js";

/** A centre in pixels, and a velocity in pixels a second. */
export interface Motion extends Point {
  vx: number;
  vy: number;
}

export interface MoverOptions {
  width: number;
  height: number;
  /** The highest step that it walks up. The default is 4. */
  stepUp?: number;
  /** The steepest land that it stands on, in radians. The default is 60°. */
  maxSlope?: number;
  /** The deepest drop that it follows without leaving the ground. */
  snap?: number;
  /** How far it is moved out of land. */
  unstick?: number;
}

export interface Moved extends Motion {
  onGround: boolean;
  hitWall: boolean;
  isBuried: boolean;
  groundMaterial: number | null;
  groundNormal: Point | null;
}

/** A box that walks, jumps and falls. It holds no state: keep what each step returns, and add gravity yourself. */
export class Mover {
  readonly #raw: raw.Mover;

  constructor(options: MoverOptions) {
    answer.ready();
    const { width, height, stepUp, maxSlope, snap, unstick } = check.options(options, ["width", "height", "stepUp", "maxSlope", "snap", "unstick"]);
    this.#raw = new raw.Mover(check.number("width", width), check.number("height", height), stepUp, maxSlope, snap, unstick);
  }

  step(terrain: Terrain, from: Motion, seconds: number, filter?: Filter): Moved {
    answer.begin(this.#raw.step(rawTerrain("terrain", terrain), rawFilter(filter), ...checked(from, seconds)));
    return {
      x: answer.number(),
      y: answer.number(),
      vx: answer.number(),
      vy: answer.number(),
      onGround: answer.flag(),
      hitWall: answer.flag(),
      isBuried: answer.flag(),
      groundMaterial: answer.material(),
      groundNormal: answer.maybe(answer.point),
    };
  }
}

export interface ProjectileOptions {
  radius: number;
  /** The share of the speed into a surface that comes back. The default is 0. */
  bounce?: number;
  /** The share of the speed along a surface that a bounce takes. The default is 0. */
  friction?: number;
  /** Below this it stops. The default is 20. */
  restSpeed?: number;
}

export interface Flight extends Motion {
  isResting: boolean;
  hit: Hit | null;
}

/** A ball, such as a rocket or a grenade. However fast it is, it meets the first pixel in its way. */
export class Projectile {
  readonly #raw: raw.Projectile;

  constructor(options: ProjectileOptions) {
    answer.ready();
    const { radius, bounce = 0, friction = 0, restSpeed } = check.options(options, ["radius", "bounce", "friction", "restSpeed"]);
    this.#raw = new raw.Projectile(check.number("radius", radius), bounce, friction, restSpeed);
  }

  step(terrain: Terrain, from: Motion, seconds: number, filter?: Filter): Flight {
    answer.begin(this.#raw.step(rawTerrain("terrain", terrain), rawFilter(filter), ...checked(from, seconds)));
    return {
      x: answer.number(),
      y: answer.number(),
      vx: answer.number(),
      vy: answer.number(),
      isResting: answer.flag(),
      hit: answer.maybe(readHit),
    };
  }
}

function checked({ x, y, vx, vy }: Motion, seconds: number): [number, number, number, number, number] {
  return [check.number("x", x), check.number("y", y), check.number("vx", vx), check.number("vy", vy), check.number("seconds", seconds)];
}
