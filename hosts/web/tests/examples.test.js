// The package in a browser: alone, and under PixiJS and Phaser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { isNear, lookUntil, pinned, visit } from "./browser.js";

const [SOIL, SKY] = [[120, 80, 40], [135, 206, 235]];
/** The page's margin. */
const EDGE = 8;

for (const name of ["canvas", "pixi", "phaser"]) {
  test(`a click digs a round hole in ${name}.html`, () =>
    visit(`${name}.html`, { graphics: "webgl2" }, async (page) => {
      const shows = (screen, x, y, colour) => isNear(screen.colour(x + EDGE, y + EDGE), colour);
      await lookUntil(page, name, (screen) => shows(screen, 300, 300, SOIL) && shows(screen, 300, 100, SKY));
      await page.mouse.click(300 + EDGE, 300 + EDGE);
      const screen = await lookUntil(page, name, (screen) => shows(screen, 300, 300, SKY));
      for (let y = -30; y <= 30; y++) {
        for (let x = -30; x <= 30; x++) assert.ok(shows(screen, 300 + x, 300 + y, x * x + y * y <= 24 * 24 ? SKY : SOIL), `${x}, ${y}`);
      }
    }));
}

test("digging on a canvas takes under 30 lines", () => {
  assert.ok(readFileSync("canvas.html", "utf8").trimEnd().split("\n").length < 30);
});

test("in a browser, sand falls on the canvas, an ImageData is a level, and the hashes are the pinned ones", () =>
  visit("canvas.html", { graphics: "webgl2" }, async (page) => {
    await lookUntil(page, "canvas-sand", (screen) => isNear(screen.colour(100, 300), SOIL));
    await page.keyboard.down("Shift");
    await page.mouse.click(100 + EDGE, 40 + EDGE);
    await lookUntil(page, "canvas-sand", (screen) => isNear(screen.colour(100 + EDGE, 40 + EDGE), SKY) && !isNear(screen.colour(100 + EDGE, 178 + EDGE), SKY));

    const { hashes, land } = await page.evaluate(async () => {
      const [gouge, { playScript }] = await Promise.all([import("./node_modules/gouge/index.js"), import("./script.js")]);
      const picture = document.querySelector("canvas").getContext("2d").getImageData(0, 180, 640, 300);
      return { hashes: playScript(gouge), land: gouge.Terrain.fromImage(picture).counts().destructible };
    });
    assert.deepEqual(hashes, pinned("edits", "living"));
    assert.equal(land, 640 * 300);
  }));
