// Times the package beside native Rust doing the same work: `node bench.js TWIN [LEVEL]`, from `scripts/test-web bench`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

import { Brush, Material, Terrain, init } from "gouge";

import { dice } from "./script.js";

const [twin, levelFile] = process.argv.slice(2);
/** As in the twin. */
const REPETITIONS = 5;
/** The two sides take turns this often, so that both meet the same load on the machine. */
const ROUNDS = 9;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function compare(name, level, work, time) {
  const save = level.save();
  writeFileSync("level.gouge", save);
  const [ours, native] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const [nanoseconds, hash] = execFileSync(twin, ["level.gouge", ...work], { encoding: "utf8" }).trim().split(" ");
    native.push(Number(nanoseconds));
    const times = Array.from({ length: REPETITIONS }, () => {
      const terrain = Terrain.decode(save);
      const milliseconds = time(terrain);
      assert.equal(terrain.hash(), hash);
      terrain.free();
      return milliseconds * 1e6;
    });
    ours.push(median(times));
  }
  const [a, b, ratio] = [ours, native, ours.map((time, round) => time / native[round])].map(median);
  console.log(`${name.padEnd(18)} ${a.toFixed(0).padStart(9)} ns, native ${b.toFixed(0).padStart(9)} ns: ${ratio.toFixed(2)}x`);
}

function carves(level) {
  const roll = dice(1);
  const places = [];
  while (places.length < 2000) {
    const [x, y] = [roll(level.width), roll(level.height)];
    if (level.isSolid(x, y)) places.push(x, y);
  }
  writeFileSync("places.bin", new Int32Array(places));
  for (const radius of [16, 32, 64]) {
    const brush = Brush.circle(radius);
    compare(`carve_${2 * radius}_land`, level, ["carve", String(radius), "places.bin"], (terrain) => {
      let last = terrain.carve(brush, places[0], places[1]);
      const start = performance.now();
      for (let i = 0; i < places.length; i += 2) last = terrain.carve(brush, places[i], places[i + 1]);
      const time = performance.now() - start;
      assert.ok(last.removed >= 0);
      return time / (places.length / 2);
    });
  }
}

/** A million grains at random, with room to fall. */
function avalanche() {
  const [width, height, steps] = [2048, 1024, 60];
  const level = Terrain.create({ width, height: height + 704 });
  level.setEdges({ left: true, right: true, top: true, bottom: true });
  level.addPresets();
  const roll = dice(2);
  const data = new Uint8Array(4 * width * height).map((_, index) => (index % 4 === 3 ? 255 * roll(2) : 0));
  level.pour(Brush.fromImage({ width, height, data }), width / 2, height / 2, Material.SAND);
  compare("living_avalanche", level, ["steps", String(steps)], (terrain) => {
    terrain.step();
    const start = performance.now();
    for (let step = 0; step < steps; step++) terrain.step();
    return (performance.now() - start) / steps;
  });
}

await init();
if (!levelFile) execFileSync(twin, ["caves.gouge", "caves"]);
carves(Terrain.decode(readFileSync(levelFile ?? "caves.gouge")));
avalanche();
