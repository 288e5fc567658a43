import * as answer from "./answer.js";
import { type BrushOrRadius, rawBrush } from "./brush.js";
import { type Changes, type Context2D, Cursor, type Patch } from "./changes.js";
import * as check from "./checks.js";
import type { CarveOptions, EditOptions, FillOptions, Ink, Report } from "./edits.js";
import { CARVE_KEYS, FILL_KEYS, rawInk, readCarved, readReport, setOptions } from "./edits.js";
import { Handle } from "./handle.js";
import { type Anchors, Island } from "./islands.js";
import { type DecodeOptions, type Layers, build, decode } from "./levels.js";
import type { Flier, Reaction, StepOptions, Stepped, Substance } from "./living.js";
import { rawBodies, rawSubstance, readFlier, readStepped } from "./living.js";
import { clamped } from "./pictures.js";
import type { Collider, Filter, Hit, Immersion } from "./queries.js";
import { rawCollider, rawFilter, readHit, readImmersion } from "./queries.js";
import * as raw from "./raw.js";
import type { Bytes, Edges, Picture, Point, Rect, Rgba } from "./values.js";

/** Buffers for a rectangle, row by row. What is left out stays as it is. */
export interface Pixels {
  rgba?: Bytes;
  /** 0 for empty, 1 for destructible and 2 for indestructible. */
  solidity?: Bytes;
  materials?: Bytes;
}

/** An island that has been lifted out, and where its top left corner was. */
export interface Piece extends Point {
  terrain: Terrain;
}

/** @internal */
export function rawTerrain(name: string, terrain: Terrain): raw.Terrain {
  return check.instance(name, terrain, Terrain, "a Terrain").raw;
}

/** How much each canvas has been given by `draw`. For another terrain, such a cursor starts afresh. */
const drawn = new WeakMap<Context2D, Cursor>();

/** Land that can be dug, blown up and built on. The same calls give the same pixels here, in Rust and in C. */
export class Terrain extends Handle {
  /** @internal */
  get raw(): raw.Terrain {
    return this.held as raw.Terrain;
  }

  private constructor(terrain: raw.Terrain) {
    super(terrain, "Terrain");
  }

  // Levels

  static create(layers: Layers): Terrain {
    return new Terrain(build(layers));
  }

  /** The opaque pixels of an `ImageData` are land. */
  static fromImage(picture: Picture): Terrain {
    return Terrain.create({ destructible: picture });
  }

  /** From the bytes of a PNG, a whole save, or a level of Liero, LieroX or Worms. */
  static decode(file: Bytes, options: DecodeOptions = {}): Terrain {
    return new Terrain(decode(file, options));
  }

  get bounds(): Rect {
    answer.begin(this.raw.bounds());
    return answer.rect();
  }

  get width(): number {
    return this.bounds.width;
  }

  get height(): number {
    return this.bounds.height;
  }

  /** A copy of the picture behind the land, if it has one. */
  background(): Patch | null {
    const picture = this.raw.background();
    if (!picture) return null;
    const [[width, height], data] = [picture.size(), clamped(picture.rgba())];
    picture.free();
    return { x: 0, y: 0, width, height, data };
  }

  /** A solid side stops queries and living land. All are open at first. */
  setEdges(edges: Edges): void {
    this.raw.set_edges(check.edges(edges));
  }

  /** A carve with less `strength` spares the material. */
  setHardness(material: number, hardness: number): void {
    this.raw.set_hardness(check.byte("material", material), check.byte("hardness", hardness));
  }

  // Edits

  /** Empties destructible pixels. */
  carve(brush: BrushOrRadius, x: number, y: number, options?: CarveOptions): Report {
    if (options === undefined) return readCarved(this.raw.carve(rawBrush(brush), check.pixel("x", x), check.pixel("y", y)));
    return this.#apply(raw.Edit.carve(...placed(brush, x, y), false), check.options(options, CARVE_KEYS));
  }

  /** Empties pixels of both layers, and liquid and gas. */
  erase(brush: BrushOrRadius, x: number, y: number, options: CarveOptions = {}): Report {
    return this.#apply(raw.Edit.carve(...placed(brush, x, y), true), check.options(options, CARVE_KEYS));
  }

  /** Makes land of empty pixels. */
  fill(brush: BrushOrRadius, x: number, y: number, ink: Ink, options: FillOptions = {}): Report {
    return this.#apply(raw.Edit.draw(...placed(brush, x, y), true, ...rawInk(ink)), check.options(options, FILL_KEYS));
  }

  /** Recolours land, by the ink's alpha. */
  paint(brush: BrushOrRadius, x: number, y: number, ink: Ink, options: EditOptions = {}): Report {
    return this.#apply(raw.Edit.draw(...placed(brush, x, y), false, ...rawInk(ink)), check.options(options, ["only"]));
  }

  /** Gives land another material, and keeps its colours. */
  convert(brush: BrushOrRadius, x: number, y: number, material: number, options: EditOptions = {}): Report {
    return this.#apply(raw.Edit.convert(...placed(brush, x, y), check.byte("material", material)), check.options(options, ["only"]));
  }

  #apply(edit: raw.Edit, options: CarveOptions & FillOptions): Report {
    try {
      setOptions(edit, options);
      return readReport(this.raw.apply(edit));
    } finally {
      edit.free();
    }
  }

  // Pixels

  isSolid(x: number, y: number): boolean {
    return this.raw.is_solid(check.pixel("x", x), check.pixel("y", y));
  }

  /** Of land, liquid or gas. */
  material(x: number, y: number): number | null {
    return this.raw.material(check.pixel("x", x), check.pixel("y", y)) ?? null;
  }

  colour(x: number, y: number): Rgba {
    const word = this.raw.colour(check.pixel("x", x), check.pixel("y", y));
    return [word & 255, (word >>> 8) & 255, (word >>> 16) & 255, word >>> 24];
  }

  /** It reads the whole level. */
  counts(): { destructible: number; indestructible: number; empty: number } {
    answer.begin(this.raw.counts());
    return { destructible: answer.number(), indestructible: answer.number(), empty: answer.number() };
  }

  /** Four bytes a pixel, row by row. Outside the level they are zero. */
  readRgba(rect: Rect = this.bounds): Uint8ClampedArray<ArrayBuffer> {
    return clamped(this.raw.read(0, ...check.boundedRect(rect)));
  }

  /** A byte a pixel: 0 for empty, 1 for destructible and 2 for indestructible. */
  readSolidity(rect: Rect = this.bounds): Uint8Array {
    return this.raw.read(1, ...check.boundedRect(rect));
  }

  readMaterials(rect: Rect = this.bounds): Uint8Array {
    return this.raw.read(2, ...check.boundedRect(rect));
  }

  /** An edit like any other, which replaces rock too. */
  write(rect: Rect, pixels: Pixels): Report {
    const keys = ["rgba", "solidity", "materials"] as const;
    check.options(pixels, keys);
    const [rgba, solidity, materials] = keys.map((key) => check.optional(check.bytes, key, pixels[key]));
    return readReport(this.raw.write(...check.boundedRect(rect), rgba, solidity, materials));
  }

  // Drawing

  /** The colours of what has changed since the cursor was last passed here. */
  changes(cursor: Cursor): Changes {
    answer.begin(this.raw.changes(rawCursor(cursor)));
    const [isWhole, rects] = [answer.flag(), answer.list(answer.rect)];
    return { isWhole, patches: rects.map((rect) => ({ ...rect, data: this.readRgba(rect) })) };
  }

  /**
   * Brings a canvas of the level's size up to date, and says whether it changed. It draws only what has changed since
   * the last call, so nothing else may draw on that canvas or resize it. Where there is no land it is transparent.
   */
  draw(context: Context2D): boolean {
    const cursor = drawn.get(context) ?? new Cursor();
    drawn.set(context, cursor);
    const { isWhole, patches } = this.changes(cursor);
    if (isWhole) context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    for (const patch of patches) {
      const image = context.createImageData(patch.width, patch.height);
      image.data.set(patch.data);
      context.putImageData(image, patch.x, patch.y);
    }
    return isWhole || patches.length > 0;
  }

  // Queries

  overlaps(collider: Collider, x: number, y: number, filter?: Filter): boolean {
    return this.raw.overlaps(rawFilter(filter), rawCollider(collider), x, y);
  }

  /** The solid pixels under a shape. */
  count(collider: Collider, x: number, y: number, filter?: Filter): number {
    return this.raw.count(rawFilter(filter), rawCollider(collider), x, y);
  }

  rayCast(origin: Point, direction: Point, maxDistance = Infinity, filter?: Filter): Hit | null {
    answer.begin(this.raw.ray_cast(rawFilter(filter), origin.x, origin.y, direction.x, direction.y, maxDistance));
    return answer.maybe(readHit);
  }

  /** A moving shape's first contact. */
  sweep(collider: Collider, from: Point, to: Point, filter?: Filter): Hit | null {
    answer.begin(this.raw.sweep(rawFilter(filter), rawCollider(collider), from.x, from.y, to.x, to.y));
    return answer.maybe(readHit);
  }

  lineOfSight(from: Point, to: Point, filter?: Filter): boolean {
    return this.raw.line_of_sight(rawFilter(filter), from.x, from.y, to.x, to.y);
  }

  /** The direction out of the land, smoothed over a radius. */
  normal(x: number, y: number, radius = 12, filter?: Filter): Point {
    answer.begin(this.raw.normal(rawFilter(filter), x, y, radius));
    return answer.point();
  }

  /** The top of the first solid pixel below a point. */
  groundBelow(x: number, y: number, maxDistance = Infinity, filter?: Filter): Point | null {
    answer.begin(this.raw.ground_below(rawFilter(filter), x, y, maxDistance));
    return answer.maybe(answer.point);
  }

  /** The nearest place where a shape fits, within 256 pixels at most. */
  nearestFree(collider: Collider, x: number, y: number, maxDistance = 256, filter?: Filter): Point | null {
    answer.begin(this.raw.nearest_free(rawFilter(filter), rawCollider(collider), x, y, maxDistance));
    return answer.maybe(answer.point);
  }

  /** Up to `count` centres where a box of this size stands on land, in an order that the seed gives. */
  spawnPlaces(width: number, height: number, count: number, seed = 0, filter?: Filter): Point[] {
    answer.begin(this.raw.spawn_places(rawFilter(filter), width, height, check.whole("count", count), check.whole("seed", seed, 2 ** 32 - 1)));
    return answer.list(answer.point);
  }

  /** How deep a shape is in what. */
  immersion(collider: Collider, x: number, y: number): Immersion[] {
    answer.begin(this.raw.immersion(rawCollider(collider), x, y));
    return answer.list(readImmersion);
  }

  // Islands

  /** Land in or next to `around` that nothing holds up. Pass it a report's `bounds`. */
  islands(around: Rect | null, anchors: Anchors = {}): Island[] {
    const { edges, materials = [], maxArea, largest = false } = check.options(anchors, ["edges", "materials", "maxArea", "largest"]);
    if (around === null) return [];
    const [held, area] = [check.materials("materials", materials), check.optional(check.whole, "maxArea", maxArea)];
    return this.raw.islands(...check.rect(around), largest, edges && check.edges(edges), held, area).map((island) => new Island(island));
  }

  /** Lifts an island out, unless none of it is left. */
  detach(island: Island): Piece | null {
    const piece = this.raw.detach(check.instance("island", island, Island, "an Island").raw);
    if (!piece) return null;
    answer.begin(piece.origin());
    return { ...answer.point(), terrain: new Terrain(piece.into_terrain()) };
  }

  /** Writes a terrain into the empty pixels, with its top left corner here and turned clockwise about that. */
  stamp(piece: Terrain, x: number, y: number, radians = 0): Report {
    return readReport(this.raw.stamp(rawTerrain("piece", piece).snapshot(), x, y, radians));
  }

  // Living land

  /** Makes sand fall, water flow and wood burn: each `Material` from `SAND` on, and `ICE`, gets its substance. */
  addPresets(): void {
    this.raw.add_presets();
  }

  setSubstance(material: number, substance: Substance): void {
    this.raw.set_substance(check.byte("material", material), rawSubstance(substance));
  }

  addReaction(reaction: Reaction): void {
    const { between, gives, chance = 1 } = check.options(reaction, ["between", "gives", "chance"]);
    const [second, firstGives, secondGives] = [between[1], ...gives].map((id) => check.optional(check.byte, "a material", id));
    this.raw.add_reaction(check.byte("a material", between[0]), second, firstGives, secondGives, chance);
  }

  /** Fills empty pixels with a material that has a substance. */
  pour(brush: BrushOrRadius, x: number, y: number, material: number): Report {
    if (!this.raw.has_substance(check.byte("material", material))) check.refuse("material", material, "one with a substance: call `addPresets` first");
    return readReport(this.raw.pour(...placed(brush, x, y), material));
  }

  /** A game calls it 60 times a second. */
  step(options: StepOptions = {}): Stepped {
    const { budget, bodies } = check.options(options, ["budget", "bodies"]);
    answer.begin(this.raw.step(check.optional(check.whole, "budget", budget), bodies && rawBodies(bodies)));
    return readStepped();
  }

  /** How many squares of 64 pixels are not at rest. */
  get awake(): number {
    return this.raw.awake();
  }

  /** Thrown pixels, which `draw` and `changes` leave out until they land. */
  flying(): Flier[] {
    answer.begin(this.raw.flying());
    return answer.list(readFlier);
  }

  // Snapshots, saves and deltas

  /** Sixteen hexadecimal digits that depend on the content alone, and are the same on every machine. */
  hash(): string {
    return this.raw.hash();
  }

  /** A copy that shares every tile until one side changes it. Free it when you have done with it. */
  snapshot(): Terrain {
    return new Terrain(this.raw.snapshot());
  }

  restore(snapshot: Terrain): void {
    const earlier = rawTerrain("snapshot", snapshot);
    if (snapshot !== this) this.raw.restore(earlier);
  }

  /** A whole save, for `Terrain.decode`. Or, with the level as it was loaded, only what differs, for `resume`. */
  save(level?: Terrain): Uint8Array<ArrayBuffer> {
    return owned(level === undefined ? this.raw.save() : this.raw.save_against(rawTerrain("level", level)));
  }

  /** Takes a save. For a difference, this must be the level as it was loaded, or else `level` must. */
  resume(save: Bytes, level: Terrain = this): void {
    if (level === this) this.raw.resume(check.bytes("save", save));
    else this.raw.resume_against(rawTerrain("level", level), check.bytes("save", save));
  }

  /** A cursor that has seen everything so far, for a peer that is up to date. */
  cursor(): Cursor {
    return new Cursor(this.raw.cursor());
  }

  /** What a peer lacks: since its cursor, or since the level as it was loaded. Send one cursor's deltas in order. */
  delta(since: Cursor | Terrain): Uint8Array<ArrayBuffer> {
    return owned(since instanceof Terrain ? this.raw.delta_against(since.raw) : this.raw.delta(rawCursor(since)));
  }

  applyDelta(delta: Bytes): void {
    this.raw.apply_delta(check.bytes("delta", delta));
  }

  /** For a peer's `repair`, when the two hashes differ. */
  regionHashes(): Uint8Array<ArrayBuffer> {
    return owned(this.raw.region_hashes());
  }

  /** A delta of the regions where a peer differs. */
  repair(regionHashes: Bytes): Uint8Array<ArrayBuffer> {
    return owned(this.raw.repair(check.bytes("regionHashes", regionHashes)));
  }
}

function placed(brush: BrushOrRadius, x: number, y: number): [raw.Brush, number, number] {
  return [rawBrush(brush), check.pixel("x", x), check.pixel("y", y)];
}

function rawCursor(cursor: Cursor): raw.Seen {
  return check.instance("cursor", cursor, Cursor, "a Cursor").raw;
}

/** The module's bytes come as a copy, in a plain buffer of its own. */
function owned(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  return bytes as Uint8Array<ArrayBuffer>;
}
