import * as answer from "./answer.js";
import { type BrushOrRadius, rawBrush } from "./brush.js";
import * as check from "./checks.js";
import * as raw from "./raw.js";
import type { Colour, Point, Rgba } from "./values.js";

const PHASES = ["solid", "powder", "liquid", "gas"] as const;

/** How a material behaves: as the preset of the material `like`, or else as a `phase` with a `colour`. */
export type Substance = ({ like: number; phase?: never; colour?: Colour } | { like?: never; phase: (typeof PHASES)[number]; colour: Colour }) & {
  /** It sinks through lighter liquids and gases. Water's is 1000. */
  density?: number;
  /** How freely it moves sideways, from 0 to 1. */
  flow?: number;
  glow?: number;
  /** How many steps a pixel lasts on average, and the material that it then becomes. */
  lifetime?: number;
  remains?: number;
};

/** Between two pixels that touch. `null` is air. Name the rarer material first. */
export interface Reaction {
  between: readonly [number, number | null];
  gives: readonly [number | null, number | null];
  /** For each pair in each step. The default is 1. */
  chance?: number;
}

export interface StepOptions {
  /** When matter moves in more squares of 64 pixels than this, strips of the level take turns. */
  budget?: number;
  /** Nothing flows into these during the step. Only powder stops at a porous one. */
  bodies?: readonly (Point & { brush: BrushOrRadius; porous?: boolean })[];
}

export interface Stepped {
  moved: number;
  /** Thrown pixels that came down. */
  landed: number;
  reacted: (Point & { from: number | null; to: number | null })[];
  /** What fell out through an open edge. */
  left: (Point & { material: number })[];
}

/** A thrown pixel in the air. */
export interface Flier extends Point {
  material: number;
  colour: Rgba;
}

/** @internal */
export function rawSubstance(substance: Substance): raw.Substance {
  const { like, phase, density, flow, glow, lifetime, remains } = substance;
  check.options(substance, ["like", "phase", "colour", "density", "flow", "glow", "lifetime", "remains"]);
  const base =
    like === undefined
      ? raw.Substance.plain(check.choice("phase", phase, PHASES), check.colour("colour", substance.colour))
      : (raw.Substance.preset(check.byte("like", like)) ?? check.refuse("like", like, "the material of a preset"));
  const colour = check.optional(check.colour, "colour", substance.colour);
  return base.with(colour, density, flow, glow, check.optional(check.whole, "lifetime", lifetime), check.optional(check.byte, "remains", remains));
}

/** @internal */
export function rawBodies(bodies: NonNullable<StepOptions["bodies"]>): raw.Bodies {
  const all = new raw.Bodies();
  for (const { brush, x, y, porous = false } of bodies) all.add(rawBrush(brush), check.pixel("x", x), check.pixel("y", y), porous);
  return all;
}

/** @internal */
export function readStepped(): Stepped {
  return {
    moved: answer.number(),
    landed: answer.number(),
    reacted: answer.list(() => ({ x: answer.integer(), y: answer.integer(), from: answer.material(), to: answer.material() })),
    left: answer.list(() => ({ x: answer.integer(), y: answer.integer(), material: answer.integer() })),
  };
}

/** @internal */
export function readFlier(): Flier {
  return { x: answer.integer(), y: answer.integer(), material: answer.integer(), colour: answer.rgba() };
}
