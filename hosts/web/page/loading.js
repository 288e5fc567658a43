// Shows how far loading has got.

import { find } from "./elements.js";

const [cover, label, bar] = [find("#busy", HTMLElement), find("#busy span", HTMLElement), find("progress", HTMLProgressElement)];

/**
 * Covers the picture with these words while `work` runs.
 * @template T
 * @param {string} words
 * @param {() => T | Promise<T>} work
 * @returns {Promise<T>}
 */
export async function whileBusy(words, work) {
  label.textContent = words;
  bar.removeAttribute("value");
  cover.hidden = false;
  // The work may hold the thread for seconds, so the words are painted first.
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  try {
    return await work();
  } finally {
    cover.hidden = true;
  }
}

/**
 * Fetches and unpacks a gzipped WebAssembly module, and moves the bar as it comes.
 * @param {string} name
 * @returns {Promise<Response>}
 */
export async function fetchModule(name) {
  const response = await fetch(name);
  if (!response.ok || !response.body) throw new Error(`${name} could not be loaded: the server said ${response.status}`);
  const length = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      loaded += chunk.length;
      label.textContent = `Loading: ${(loaded / 1e6).toFixed(1)} MB`;
      if (length > 0) bar.value = loaded / length;
      output.enqueue(chunk);
    },
  });
  const module = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(module, { headers: { "Content-Type": "application/wasm" } });
}
