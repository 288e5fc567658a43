// Reads the results that `answer.rs` leaves in the module's memory. Nothing may call the module while one is being read.

import { GougeError } from "./error.js";
import type { Point, Rect, Rgba } from "./values.js";

let memory: WebAssembly.Memory | undefined;
let numbers: Float64Array = new Float64Array(0);
let place = 0;

export function setMemory(own: WebAssembly.Memory): void {
  memory = own;
}

/** Call it before making anything in the module. */
export function ready(): void {
  if (!memory) throw new GougeError("notReady", "Gouge is not loaded yet: `await init()` first");
}

export function begin(address: number): void {
  // A view is emptied when the memory grows.
  if (numbers.length === 0) numbers = new Float64Array(memory!.buffer);
  place = address >>> 3;
}

export function number(): number {
  return numbers[place++];
}

/** As a small integer, which engines keep in an object more cheaply than a float. */
export function integer(): number {
  return numbers[place++] | 0;
}

export function flag(): boolean {
  return number() !== 0;
}

export function point(): Point {
  return { x: number(), y: number() };
}

export function rect(): Rect {
  return { x: integer(), y: integer(), width: integer(), height: integer() };
}

export function rgba(): Rgba {
  return [integer(), integer(), integer(), integer()];
}

export function material(): number | null {
  const id = integer();
  return id < 0 ? null : id;
}

export function list<T>(item: () => T): T[] {
  const items = [];
  for (let count = integer(); count > 0; count--) items.push(item());
  return items;
}

export function maybe<T>(item: () => T): T | null {
  return flag() ? item() : null;
}
