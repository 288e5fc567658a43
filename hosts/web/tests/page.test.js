// The demos' page, as a player uses it. What it saves is read by the package, and by native Rust.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Brush, Material, Terrain } from "gouge";

import { frames, isNear, look, lookUntil, visit } from "./browser.js";

const [SOIL, BEYOND] = [[120, 80, 40], [23, 28, 41]];
const PANEL = 220;

const native = (...words) => execFileSync(process.env.TWIN, words, { encoding: "utf8" });

async function idle(page) {
  await page.waitForSelector("fieldset:enabled, .failure");
  await frames(page, 2);
  await page.waitForSelector("#busy", { state: "hidden" });
  await frames(page, 2);
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(([name, base64]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    return transfer;
  }, [name, Buffer.from(bytes).toString("base64")]);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await idle(page);
}

async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  await download.saveAs(name);
  await idle(page);
  return readFileSync(name);
}

/** Holds the button over some frames, as a hand does. */
async function press(page, x, y, count = 2) {
  await page.mouse.move(x, y);
  await frames(page, 1);
  await page.mouse.down();
  await frames(page, count);
  await page.mouse.up();
  await frames(page, 2);
}

/** A level that fills the picture pixel for pixel: soil in its lower half. */
async function dropField(page) {
  const box = await page.locator("canvas").boundingBox();
  const [width, height] = [box.width - PANEL, box.height];
  const level = Terrain.create({ width, height });
  level.fill(Brush.rectangle(width, height), width / 2, 250 + (height >> 1), SOIL);
  await drop(page, "field.gouge", level.save());
  return { level, left: PANEL, top: box.y };
}

for (const graphics of ["webgpu", "webgl2"]) {
  test(`on ${graphics}, the sandbox pours, digs, saves and opens files`, () =>
    visit("page/index.html#sandbox", { graphics }, async (page) => {
      await idle(page);
      await look(page, `${graphics}-sandbox`);
      assert.equal(await page.isDisabled("[data-demo=Snow]"), graphics === "webgl2");
      if (graphics === "webgl2") assert.match(await page.innerText("#message"), /no WebGPU.*still play the arena and the sandbox/s);

      const { level, left, top } = await dropField(page);
      await press(page, left + 500, top + 60, 6);
      await lookUntil(page, `${graphics}-sand`, (screen) => !isNear(screen.colour(left + 500, top + 248), BEYOND, 30));
      // The first of the tools.
      await press(page, 20, top + 47);
      await press(page, left + 200, top + 400);
      await page.mouse.move(0, 0);
      await frames(page, 30);

      // The screen has the pixels of the save, once the debris has gone.
      const saved = Terrain.decode(await save(page, `${graphics}.gouge`));
      assert.equal(saved.material(500, 249), Material.SAND);
      assert.ok(level.isSolid(200, 400) && !saved.isSolid(200, 400) && saved.isSolid(220, 400));
      await lookUntil(page, `${graphics}-dug`, (screen) => {
        for (let y = 370; y < 430; y++) {
          for (let x = 170; x < 230; x++) {
            if (!isNear(screen.colour(left + x, top + y), saved.isSolid(x, y) ? saved.colour(x, y) : BEYOND, saved.isSolid(x, y) ? 0 : 1)) return false;
          }
        }
        return true;
      });
      assert.equal(native(`${graphics}.gouge`, "hash").trim(), saved.hash());

      await drop(page, "notes.txt", Buffer.from("not a level"));
      assert.match(await page.innerText("#message.failure"), /^notes\.txt: .*not/);
      await drop(page, "cut.gouge", readFileSync(`${graphics}.gouge`).subarray(0, 100));
      assert.match(await page.innerText("#message.failure"), /^cut\.gouge: not a valid/);

      await page.setInputFiles("#files", `${graphics}.gouge`);
      await idle(page);
      assert.ok(!Terrain.decode(await save(page, "again.gouge")).isSolid(200, 400));

      await drop(page, "picture.png", readFileSync(`pictures/${graphics}-sandbox.png`));
      assert.equal(Terrain.decode(await save(page, "picture.gouge")).width, 900);
    }));
}

test("WebGL2 draws living land with the pixels that WebGPU does", async () => {
  const level = Terrain.create({ width: 1500, height: 900, solid: SOIL });
  level.addPresets();
  for (const [index, material] of [Material.WATER, Material.LAVA, Material.SAND].entries()) {
    level.carve(200, 260 + 480 * index, 400, { rim: { width: 9, colour: [0, 0, 0, 150] } });
    level.pour(90, 260 + 480 * index, 500, material);
  }
  while (level.awake > 0) level.step();
  const screens = [];
  for (const graphics of ["webgpu", "webgl2"]) {
    await visit("page/index.html#sandbox", { graphics }, async (page) => {
      await idle(page);
      await drop(page, "lakes.gouge", level.save());
      const far = await look(page, `${graphics}-far`);
      await drop(page, "piece.gouge", piece(level));
      screens.push([far, await look(page, `${graphics}-near`)]);
    });
  }
  for (const view of [0, 1]) {
    const [due, drawn] = screens.map((views) => views[view].readRgba({ x: PANEL + 2, y: 50, width: 670, height: 500 }));
    assert.ok(new Set(due).size > 100, "the picture is plain");
    assert.equal(due.filter((byte, index) => byte !== drawn[index]).length, 0);
  }
});

/** The lava's shore, as a level so small that the page magnifies it. */
function piece(level) {
  const [from, small] = [{ x: 580, y: 480, width: 150, height: 110 }, Terrain.create({ width: 150, height: 110 })];
  small.addPresets();
  small.write(small.bounds, { rgba: level.readRgba(from), solidity: level.readSolidity(from), materials: level.readMaterials(from) });
  small.setEdges({ left: true, right: true, bottom: true });
  return small.save();
}

test("in the arena, a key fires a rocket", () =>
  visit("page/index.html", { graphics: "webgpu" }, async (page) => {
    await idle(page);
    const before = Terrain.decode(await save(page, "arena.gouge"));
    await page.keyboard.down("s");
    await frames(page, 20);
    await page.keyboard.down("f");
    await frames(page, 30);
    await look(page, "arena");
    assert.ok(Terrain.decode(await save(page, "arena.gouge")).counts().destructible < before.counts().destructible - 500);
  }));

test("on a phone, the canvas follows the screen, a finger pours, two zoom, and the pad plays", () =>
  visit("page/index.html#sandbox", { graphics: "webgl2", viewport: { width: 390, height: 600 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true }, async (page) => {
    await idle(page);
    const sizes = () => page.$eval("canvas", (canvas) => [canvas.width, canvas.height, canvas.clientWidth, canvas.clientHeight]);
    const assertFits = async (width) => {
      const [across, down, ...points] = await sizes();
      // A size in points is rounded.
      assert.ok(points[0] === width && isNear([across, down], [2 * points[0], 2 * points[1]], 1), `${across}x${down} pixels in ${points}`);
    };
    await assertFits(390);
    await page.setViewportSize({ width: 600, height: 390 });
    await frames(page, 4);
    await assertFits(600);

    const session = await page.context().newCDPSession(page);
    const touch = async (type, ...points) => {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
      await frames(page, 3);
    };
    const level = Terrain.create({ width: 400, height: 400 });
    level.fill(Brush.rectangle(400, 100), 200, 350, SOIL);
    await drop(page, "slab.gouge", level.save());
    await touch("touchStart", [300, 100]);
    await touch("touchEnd");
    assert.ok(Terrain.decode(await save(page, "touched.gouge")).readMaterials().includes(Material.SAND));

    assert.ok(!isNear((await look(page, "phone")).colour(20, 760), SOIL));
    await touch("touchStart", [280, 360], [320, 360]);
    await touch("touchMove", [260, 360], [340, 360]);
    await touch("touchMove", [200, 360], [400, 360]);
    await touch("touchEnd");
    assert.ok(isNear((await look(page, "phone-pinched")).colour(20, 760), SOIL));

    await page.tap("[data-demo=Arena]");
    await idle(page);
    const before = Terrain.decode(await save(page, "pad.gouge")).counts().destructible;
    const middles = [];
    for (const label of ["▼", "Fire"]) {
      const { x, y } = await page.getByRole("button", { name: label }).boundingBox();
      middles.push([x + 20, y + 20]);
    }
    await touch("touchStart", ...middles);
    await frames(page, 30);
    await look(page, "phone-arena");
    await touch("touchEnd");
    assert.ok(Terrain.decode(await save(page, "pad.gouge")).counts().destructible < before - 500);
  }));

test("in the snow, a walker leaves prints that native Rust finds in the save", () =>
  visit("page/index.html#snow", { graphics: "webgpu", viewport: { width: 480, height: 300 } }, async (page) => {
    await idle(page);
    await frames(page, 4);
    await look(page, "snow");
    await save(page, "snow.gouge");
    // The player starts here, and nobody has been ten metres back.
    assert.ok(Number(native("snow.gouge", "depth", "512", "512")) > 0.03);
    assert.equal(Number(native("snow.gouge", "depth", "512", "502")), 0);

    await page.setInputFiles("#files", "snow.gouge");
    await idle(page);
    assert.ok(await page.isHidden("#message"));
  }));

test("a browser with no graphics is told so", () =>
  visit("page/index.html", { graphics: "none" }, async (page) => {
    assert.match(await page.innerText("#message.failure"), /neither WebGPU nor WebGL2/);
  }));
