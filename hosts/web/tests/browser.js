// What the tests in Chromium share. They run in a folder that has the package, and serve that on loopback.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Terrain, init } from "gouge";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
/** Everything is drawn in software, so that any machine gives the same pictures. */
const WEBGL2 = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
export const GRAPHICS = {
  webgpu: [...WEBGL2, "--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"],
  webgl2: WEBGL2,
  none: ["--disable-gpu", "--disable-software-rasterizer"],
};
/** Warnings that are no fault: a browser with no WebGPU says so, and a screenshot reads pixels back. */
const HARMLESS = /No available adapters|Failed to create WebGPU Context Provider|GPU stall due to ReadPixels|WebGPU is experimental/;
const PATIENCE = 90_000;

await init();
mkdirSync("pictures", { recursive: true });

/** Opens a page, runs `play` on it, and fails if the console had an error or a warning. */
export async function visit(path, { graphics, expected = /^$/, ...options }, play) {
  const server = createServer(async (request, response) => {
    const file = join(".", new URL(request.url, "http://127.0.0.1").pathname);
    const bytes = await readFile(file).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream", "Content-Length": bytes?.length ?? 0 });
    response.end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  // A ratio that is only emulated does not reach the size that a canvas is told it has.
  const args = [...GRAPHICS[graphics], `--force-device-scale-factor=${options.deviceScaleFactor ?? 1}`];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  try {
    const page = await browser.newPage({ viewport: { width: 900, height: 560 }, ...options });
    page.setDefaultTimeout(PATIENCE);
    const fault = new Promise((_, fail) => {
      const hear = (words) => HARMLESS.test(words) || expected.test(words) || fail(new Error(`in the console: ${words}`));
      page.on("pageerror", (error) => hear(String(error)));
      page.on("console", (line) => ["error", "warning"].includes(line.type()) && hear(line.text()));
    });
    const played = page.goto(`http://127.0.0.1:${server.address().port}/${path}`).then(() => play(page));
    await Promise.race([fault, played]);
  } finally {
    await browser.close();
    server.close();
  }
}

/** What the screen shows, which is also kept in `pictures`. Its `colour(x, y)` reads a physical pixel. */
export async function look(page, name) {
  return Terrain.decode(await page.screenshot({ path: `pictures/${name}.png` }), { blackIsAir: false });
}

/** Looks until the screen is as `isRight` wants it. */
export async function lookUntil(page, name, isRight) {
  for (let tries = 0; ; tries++) {
    const screen = await look(page, name);
    if (isRight(screen)) return screen;
    assert.ok(tries < 60, `pictures/${name}.png is not as it should be`);
    await sleep(250);
  }
}

export function isNear(colour, due, tolerance = 0) {
  return due.every((channel, index) => Math.abs(channel - colour[index]) <= tolerance);
}

export function frames(page, count) {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

export function pinned(...names) {
  const lines = readFileSync("pinned.txt", "utf8").split("\n").map((line) => line.split(" "));
  return Object.fromEntries(lines.filter(([name]) => names.includes(name)));
}
