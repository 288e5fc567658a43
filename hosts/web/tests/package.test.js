// The package in Node, against geometry and plain arrays.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as gouge from "gouge";

import { dice, playScript } from "./script.js";

const { Brush, Collider, Cursor, Filter, GougeError, Material, Mover, Outlines, Projectile, Terrain, init } = gouge;
const SOIL = [120, 80, 40];
const WALLS = { left: true, right: true, top: true, bottom: true };

const solid = (width, height) => Terrain.create({ width, height, solid: SOIL });
const refuses = (call, kind, message) => assert.throws(call, (error) => error instanceof GougeError && error.kind === kind && message.test(error.message));

/** Air above y = 200, and land below. */
function field() {
  const terrain = Terrain.create({ width: 400, height: 300 });
  terrain.fill(Brush.rectangle(400, 100), 200, 250, SOIL);
  return terrain;
}

test("nothing works before init, and a failed init can be tried again", async () => {
  refuses(() => solid(9, 9), "notReady", /await init/);
  await assert.rejects(init(new Uint8Array(9)));
  await Promise.all([init(), init()]);
});

test("the script gives the pinned hashes", () => {
  for (const [name, hash] of Object.entries(playScript(gouge))) assert.match(readFileSync("pinned.txt", "utf8"), new RegExp(`^${name} ${hash}$`, "m"));
});

test("carves match a plain array, and patches keep a copy in step", () => {
  const [width, height, roll, cursor] = [333, 201, dice(7), new Cursor()];
  const [terrain, land, copy] = [solid(width, height), new Uint8Array(width * height).fill(1), new Uint8ClampedArray(4 * width * height)];
  for (let round = 0; round < 300; round++) {
    const [radius, cx, cy] = [roll(round % 9 ? 12 : 70), roll(width + 60) - 30, roll(height + 60) - 30];
    const lost = [];
    land.forEach((is, index) => {
      const [x, y] = [index % width, Math.floor(index / width)];
      if (is && (x - cx) ** 2 + (y - cy) ** 2 <= radius ** 2) lost.push([x, y, (land[index] = 0)]);
    });
    const [xs, ys] = [lost.map(([x]) => x), lost.map(([, y]) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    const bounds = lost.length ? { x, y, width: Math.max(...xs) + 1 - x, height: Math.max(...ys) + 1 - y } : null;
    const report = terrain.carve(radius, cx + 0.5, cy, round % 2 ? {} : undefined);
    assert.deepEqual([report.removed, report.bounds], [lost.length, bounds]);
    for (const patch of terrain.changes(cursor).patches) {
      for (let row = 0; row < patch.height; row++) copy.set(patch.data.subarray(4 * row * patch.width, 4 * (row + 1) * patch.width), 4 * ((patch.y + row) * width + patch.x));
    }
  }
  assert.deepEqual(terrain.readSolidity(), land);
  assert.deepEqual(copy, new Uint8ClampedArray([...land].flatMap((is) => (is ? [...SOIL, 255] : [0, 0, 0, 0]))));
  assert.deepEqual(terrain.changes(cursor), { isWhole: false, patches: [] });
});

test("edits take their options", () => {
  const terrain = solid(200, 100);
  terrain.fill(Brush.rectangle(10, 10), 50, 50, [9, 9, 9], { replace: true, layer: "indestructible" });
  terrain.convert(Brush.rectangle(4, 4), 60, 50, 20);
  terrain.setHardness(20, 5);
  const square = Brush.polygon([{ x: -20, y: -20 }, { x: 20, y: -20 }, { x: 20, y: 20 }, { x: -20, y: 20 }]);
  const report = terrain.carve(square, 50, 50, { strength: 3, debris: true, countMaterials: true });
  assert.deepEqual([report.removed, report.debris.length, report.debris[0].colour], [1484, 1484, [...SOIL, 255]]);
  assert.deepEqual(report.byMaterial, [{ material: 0, pixels: 1484 }]);
  assert.equal(terrain.erase(square, 50, 50, { only: new Filter({ layer: "indestructible" }) }).removed, 100);
  assert.equal(terrain.paint(0, 150, 50, { width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 255) }).painted, 1);
  assert.deepEqual([terrain.colour(150, 50), terrain.material(60, 50), terrain.material(50, 50)], [[1, 2, 3, 255], 20, null]);
  assert.equal(terrain.write({ x: 0, y: 0, width: 2, height: 1 }, { solidity: Uint8Array.of(0, 2) }).removed, 1);
  assert.equal(terrain.counts().indestructible, 1);
});

test("a level has layers", () => {
  const picture = (...data) => ({ width: 2, height: 1, data: Uint8Array.from(data) });
  const terrain = Terrain.create({ destructible: picture(1, 1, 1, 255, 0, 0, 0, 0), indestructible: picture(0, 0, 0, 0, 2, 2, 2, 255), background: picture(3, 3, 3, 255, 4, 4, 4, 255) });
  assert.deepEqual([[...terrain.readSolidity()], terrain.background().data[4]], [[1, 2], 4]);
});

test("queries agree with geometry", () => {
  const [terrain, ball] = [field(), Collider.circle(5)];
  const hit = terrain.rayCast({ x: 10.5, y: 160 }, { x: 3, y: 4 });
  assert.deepEqual([hit.distance, hit.pixel, hit.normal.y, hit.layer], [50, { x: 40, y: 200 }, -1, "destructible"]);
  assert.equal(terrain.rayCast({ x: 10, y: 160 }, { x: 0, y: 1 }, 99, new Filter({ only: [7] })), null);
  assert.deepEqual(terrain.sweep(ball, { x: 50, y: 0 }, { x: 50, y: 390 }).position, { x: 50, y: 195 });
  assert.deepEqual([terrain.overlaps(ball, 50, 195), terrain.overlaps(ball, 50, 196), terrain.count(Collider.rectangle(4, 6), 50, 200)], [false, true, 12]);
  assert.deepEqual([terrain.groundBelow(7, 0), terrain.nearestFree(ball, 50, 205)], [{ x: 7, y: 200 }, { x: 50, y: 195 }]);
  assert.deepEqual([100, 250].map((y) => terrain.lineOfSight({ x: 0, y: 0 }, { x: 300, y })), [true, false]);
  assert.ok(terrain.normal(50, 200).y < -0.99);
  assert.deepEqual(terrain.spawnPlaces(8, 12, 3).map(({ y }) => y), [194, 194, 194]);
});

test("a mover lands and walks, and a projectile bounces", () => {
  const [terrain, mover] = [field(), new Mover({ width: 8, height: 12 })];
  let worm = { x: 100, y: 50, vx: 0, vy: 0 };
  for (let step = 0; step < 120; step++) worm = mover.step(terrain, { ...worm, vx: 30, vy: worm.vy + 500 / 60 }, 1 / 60);
  assert.deepEqual([Math.round(worm.x), worm.y, worm.onGround, worm.groundMaterial], [160, 194, true, 0]);
  const flight = new Projectile({ radius: 2, bounce: 0.5 }).step(terrain, { x: 300, y: 50, vx: 0, vy: 20_000 }, 1 / 60);
  assert.deepEqual([flight.hit.pixel.y, Math.round(flight.vy)], [200, -10_000]);
});

test("outlines enclose exactly the land, and follow it", () => {
  const area = (corners) => corners.reduce((sum, a, i) => sum + a.x * corners.at(i - corners.length + 1).y - a.y * corners.at(i - corners.length + 1).x, 0) / 2;
  for (const form of ["pieces", "loops"]) {
    const [terrain, outlines, regions] = [field(), new Outlines({ tolerance: 0, form }), new Map()];
    for (const [radius, x] of [[0, -9], [20, 100], [90, 300]]) {
      terrain.carve(radius, x, 230);
      for (const { x, y, polygons } of outlines.update(terrain)) regions.set(`${x},${y}`, polygons);
      for (const polygons of [[...regions.values()].flat(), outlines.loops()]) {
        assert.equal(polygons.reduce((sum, polygon) => sum + area(polygon), 0), terrain.counts().destructible);
      }
    }
  }
});

test("an island comes loose, and stamps back", () => {
  const terrain = Terrain.create({ width: 200, height: 200 });
  terrain.fill(Brush.rectangle(10, 100), 50, 150, SOIL);
  const [island, ...others] = terrain.islands(terrain.carve(Brush.rectangle(20, 20), 50, 150).bounds);
  assert.deepEqual([others, island.area, island.centreOfMass], [[], 400, { x: 50, y: 120 }]);
  assert.ok(Math.abs(island.inertia - (400 * (10 ** 2 + 40 ** 2)) / 12) < 1);
  assert.deepEqual(terrain.islands(terrain.bounds, { maxArea: 399 }), []);
  const [hash, piece] = [terrain.hash(), terrain.detach(island)];
  assert.deepEqual([terrain.isSolid(50, 120), terrain.detach(island)], [false, null]);
  terrain.stamp(piece.terrain, piece.x, piece.y);
  assert.equal(terrain.hash(), hash);
});

test("sand sinks in water and none is lost, and a reaction of our own runs", () => {
  const terrain = Terrain.create({ width: 120, height: 100 });
  refuses(() => terrain.pour(5, 9, 9, Material.SAND), "invalid", /addPresets/);
  terrain.setEdges(WALLS);
  terrain.addPresets();
  terrain.pour(Brush.rectangle(120, 30), 60, 85, Material.WATER);
  const { added } = terrain.pour(10, 60, 20, Material.SAND);
  const count = (material) => terrain.readMaterials().filter((id) => id === material).length;
  while (terrain.awake > 0) terrain.step();
  assert.deepEqual([terrain.material(60, 99), count(Material.SAND), count(Material.WATER)], [Material.SAND, added, 3600]);
  assert.deepEqual(terrain.immersion(Collider.rectangle(4, 4), 5, 90).map(({ material, share }) => [material, share]), [[Material.WATER, 1]]);

  terrain.carve(4, 60, 96, { throw: { material: Material.SAND, speed: 5 } });
  assert.ok(terrain.flying().length > 30);
  terrain.setSubstance(16, { phase: "liquid", colour: [90, 200, 60], density: 1100 });
  terrain.addReaction({ between: [16, Material.WATER], gives: [16, 16] });
  terrain.pour(3, 20, 50, 16);
  const reacted = Array.from({ length: 200 }, () => terrain.step({ bodies: [{ brush: 3, x: 100, y: 10 }] }).reacted).flat();
  assert.deepEqual([count(Material.WATER), reacted[0].from, reacted[0].to], [0, Material.WATER, 16]);
});

test("snapshots, saves, deltas and repairs bring a terrain back", () => {
  const level = field();
  const [host, guest] = [level.snapshot(), level.snapshot()];
  host.carve(20, 100, 220);
  guest.resume(host.save(level));
  assert.equal(Terrain.decode(host.save().buffer).hash(), guest.hash());

  const sent = host.cursor();
  host.carve(20, 200, 220);
  guest.applyDelta(host.delta(sent));
  assert.equal(guest.hash(), host.hash());
  guest.carve(9, 350, 250);
  guest.applyDelta(host.repair(guest.regionHashes()));
  assert.equal(guest.hash(), host.hash());

  guest.resume(level.save(level), level);
  guest.applyDelta(host.delta(level));
  assert.equal(guest.hash(), host.hash());
  refuses(() => solid(9, 9).resume(host.save(level)), "wrongLevel", /was made for/);
  host.restore(host);
  host.restore(level);
  assert.equal(host.hash(), level.hash());
});

test("the first release's save opens", () => {
  assert.ok(Terrain.decode(readFileSync(`${process.env.GOLDEN}/pixel-whole-v1.gouge`)).counts().destructible > 0);
});

test("bad input gets an exception that names the cause, and changes nothing", () => {
  const terrain = field();
  const hash = terrain.hash();
  refuses(() => terrain.carve(-1, 0, 0), "invalid", /`radius` is -1/);
  refuses(() => terrain.carve(5, NaN, 0), "invalid", /`x` is NaN/);
  refuses(() => terrain.carve(5, { x: 1, y: 2 }), "invalid", /`x`/);
  refuses(() => terrain.carve("big", 1, 2), "invalid", /a Brush or a radius/);
  refuses(() => terrain.carve(50, 100, 220, { rim: { width: 2, color: SOIL } }), "invalid", /`rim.colour`/);
  refuses(() => terrain.carve(50, 100, 220, { speks: 3 }), "invalid", /no option `speks`/);
  refuses(() => terrain.fill(50, 9, 9, [300, 0, 0]), "invalid", /`ink` is 300/);
  refuses(() => terrain.fill(50, 9, 9, "red"), "invalid", /`ink`/);
  refuses(() => terrain.write({ x: 0, y: 0, width: 9, height: 9 }, { rgba: new Uint8Array(4) }), "invalid", /324/);
  refuses(() => terrain.readRgba({ x: 0, y: 0, width: 1e5, height: 1e5 }), "tooLarge", /limit/);
  refuses(() => terrain.applyDelta(terrain.delta(new Cursor()).subarray(0, 40)), "malformed", /cut/);
  refuses(() => terrain.setSubstance(16, { like: Material.SAND, flow: 2 }), "invalid", /`flow` is 2/);
  refuses(() => Terrain.decode(new Uint8Array(50)), "unsupported", /nor is it a save/);
  refuses(() => Terrain.decode("level.png"), "invalid", /Uint8Array/);
  refuses(() => solid(40_000, 9), "invalid", /32768/);
  assert.equal(terrain.hash(), hash);
  assert.equal(terrain.carve(1, 100, 250).removed, 5);
});

test("a freed terrain cannot be used", () => {
  const [terrain, other] = [field(), field()];
  terrain.free();
  terrain.free();
  for (const use of [() => terrain.carve(5, 1, 1), () => terrain.width, () => other.restore(terrain), () => new Outlines().update(terrain)]) {
    refuses(use, "freed", /this Terrain has been freed/);
  }
});

test("answers are right after the module's memory has grown", () => {
  const small = solid(9, 9);
  assert.equal(small.width, 9);
  assert.equal(solid(4096, 4096).readRgba().length, 1 << 26);
  assert.equal(small.carve(1, 4, 4).removed, 5);
});
