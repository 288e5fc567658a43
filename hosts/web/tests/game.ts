// A game's use of the types. It is compiled, and never run.

import { Cursor, Terrain, init } from "gouge";

await init(new URL("gouge.wasm", location.href));
const context = document.createElement("canvas").getContext("2d")!;
const terrain = Terrain.fromImage(context.getImageData(0, 0, 9, 9));
terrain.draw(context);
terrain.draw(new OffscreenCanvas(9, 9).getContext("2d")!);
for (const { data, x, y, width } of terrain.changes(new Cursor()).patches) context.putImageData(new ImageData(data, width), x, y);
export const file = new Blob([terrain.save()]);
