/** Positions are in pixels from the level's top left corner: x runs right and y down. */
export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** Red, green, blue and perhaps alpha, each from 0 to 255. */
export type Colour = readonly [number, number, number, number?];
export type Rgba = [number, number, number, number];

/** Four bytes a pixel, row by row. An `ImageData` is one. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
}

/** A file's contents. A Node `Buffer` will do. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** Which sides of a level are solid. Those left out are open. */
export interface Edges {
  left?: boolean;
  right?: boolean;
  top?: boolean;
  bottom?: boolean;
}

export type Layer = "destructible" | "indestructible";

/** Each pixel's material is a number from 0 to 255. These have names, and 16 to 253 are your game's. */
export const Material = Object.freeze({
  PLAIN: 0,
  ICE: 1,
  BOUNCY: 2,
  BODIES_ONLY: 3,
  SHOTS_ONLY: 4,
  SAND: 5,
  GRAVEL: 6,
  SNOW: 7,
  OIL: 8,
  LAVA: 9,
  ACID: 10,
  WATER: 11,
  FIRE: 12,
  EMBER: 13,
  SMOKE: 14,
  STEAM: 15,
  WOOD: 254,
  GUNPOWDER: 255,
});
