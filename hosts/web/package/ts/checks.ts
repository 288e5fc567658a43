// Checks of arguments. WebAssembly would take any value and wrap it round, so that a radius of -1 were four billion.

import { GougeError } from "./error.js";
import type { Bytes, Colour, Edges, Rect } from "./values.js";

const MAX_INT = 2 ** 31 - 1;
/** The most pixels that one call reads or writes. */
const MAX_PIXELS = 2 ** 28;

export function refuse(name: string, value: unknown, expected: string): never {
  const shown = typeof value === "string" ? `"${value}"` : String(value);
  throw new GougeError("invalid", `\`${name}\` is ${shown}, but must be ${expected}`);
}

export function number(name: string, value: number): number {
  return Number.isFinite(value) ? value : refuse(name, value, "a finite number");
}

export function whole(name: string, value: number, most = MAX_INT): number {
  return Number.isInteger(value) && value >= 0 && value <= most ? value : refuse(name, value, `a whole number from 0 to ${most}`);
}

export function byte(name: string, value: number): number {
  return whole(name, value, 255);
}

/** A length in pixels, to the nearest. */
export function length(name: string, value: number): number {
  return typeof value === "number" && value >= 0 && value <= MAX_INT ? Math.round(value) : refuse(name, value, `from 0 to ${MAX_INT}`);
}

/** The pixel that holds a coordinate. */
export function pixel(name: string, value: number): number {
  return Math.min(Math.max(Math.floor(number(name, value)), -MAX_INT), MAX_INT);
}

export function rect({ x, y, width, height }: Rect): [number, number, number, number] {
  return [pixel("x", x), pixel("y", y), whole("width", width), whole("height", height)];
}

/** A rectangle whose pixels are to be held in memory. */
export function boundedRect(area: Rect): [number, number, number, number] {
  const sides = rect(area);
  const pixels = area.width * area.height;
  if (pixels > MAX_PIXELS) throw new GougeError("tooLarge", `too large: ${pixels} pixels, and the limit is ${MAX_PIXELS}`);
  return sides;
}

/** As one word, with red in its lowest byte. */
export function colour(name: string, value: Colour): number {
  if (value?.length !== 3 && value?.length !== 4) refuse(name, value, "[red, green, blue] or [red, green, blue, alpha]");
  const [red, green, blue, alpha = 255] = value;
  return (byte(name, red) | (byte(name, green) << 8) | (byte(name, blue) << 16) | (byte(name, alpha) << 24)) >>> 0;
}

export function bytes(name: string, value: Bytes): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : refuse(name, value, "an ArrayBuffer or a Uint8Array");
}

export function materials(name: string, ids: readonly number[]): Uint8Array {
  return Array.isArray(ids) ? Uint8Array.from(ids, (id) => byte(name, id)) : refuse(name, ids, "an array of materials");
}

/** A bit for each solid side. */
export function edges(sides: Edges): number {
  const { left, right, top, bottom } = options(sides, ["left", "right", "top", "bottom"]);
  return (left ? 1 : 0) | (right ? 2 : 0) | (top ? 4 : 0) | (bottom ? 8 : 0);
}

/** Its place among the choices. */
export function choice<T extends string>(name: string, value: T, choices: readonly T[]): number {
  return choices.includes(value) ? choices.indexOf(value) : refuse(name, value, `one of: ${choices.join(", ")}`);
}

export function instance<T>(name: string, value: T, type: Function, called: string): T {
  return value instanceof type ? value : refuse(name, value, called);
}

/** Refuses a key that is misspelt, which would otherwise do nothing. */
export function options<T extends object>(given: T, keys: readonly (keyof T & string)[]): T {
  if (typeof given !== "object" || given === null) refuse("options", given, "an object");
  for (const key in given) {
    if (!keys.includes(key)) throw new GougeError("invalid", `there is no option \`${key}\`: there are ${keys.join(", ")}`);
  }
  return given;
}

/** Checks an option if it is there. */
export function optional<T, R>(check: (name: string, value: T) => R, name: string, value: T | null | undefined): R | undefined {
  return value === undefined || value === null ? undefined : check(name, value);
}
