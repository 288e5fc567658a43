// Bevy's `dig` example, on WebGL2.

import { test } from "node:test";

import { frames, isNear, lookUntil, visit } from "./browser.js";

test("Bevy's dig example digs and builds on WebGL2", () => {
  // It says once that there is no debris. Bevy itself warns of a software driver, and of what it cannot do without compute.
  const expected = /particles need compute shaders|bevy_render|bevy_core_pipeline/;
  return visit("dig/index.html", { graphics: "webgl2", viewport: { width: 1280, height: 720 }, expected }, async (page) => {
    await page.waitForSelector("canvas");
    const [x, y, clay] = [640, 640, [170, 120, 70]];
    const before = await lookUntil(page, "dig-before", (screen) => !isNear(screen.colour(x, y), screen.colour(x, 10), 20));
    const hold = async (button) => {
      await page.mouse.move(x, y);
      await page.mouse.down({ button });
      await frames(page, 3);
      await page.mouse.up({ button });
    };
    await hold("left");
    await lookUntil(page, "dig-dug", (screen) => !isNear(screen.colour(x, y), before.colour(x, y), 4));
    await hold("right");
    await lookUntil(page, "dig-built", (screen) => isNear(screen.colour(x, y), clay, 1) && !isNear(screen.colour(x + 30, y), clay, 1));
  });
});
