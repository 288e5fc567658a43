// A server's use of the types. It is compiled, and never run.

import { readFileSync } from "node:fs";

import { GougeError, Material, Terrain, init } from "gouge";

await init();
using level = Terrain.decode(readFileSync("level.png"));
export const removed: number = level.carve(8, 1, 2, { rim: { width: 2, colour: [0, 0, 0] } }).removed;
export const isTooLarge = (error: unknown): boolean => error instanceof GougeError && error.kind === "tooLarge";
level.setSubstance(16, { like: Material.OIL, flow: 0.1 });
// @ts-expect-error A substance that is like no preset needs a colour.
level.setSubstance(16, { phase: "gas" });
// @ts-expect-error The module's own objects are not for users.
export const hidden = level.raw;
