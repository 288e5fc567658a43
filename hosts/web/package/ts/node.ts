// What Node imports. Its `fetch` reads no files.

import { readFileSync } from "node:fs";

import { init as load } from "./index.js";

export * from "./index.js";

export const init: typeof load = (module) => load(module ?? readFileSync(new URL("raw_bg.wasm", import.meta.url)));
