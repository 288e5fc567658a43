// Starts the demos, and gives the page's buttons their work. The demos themselves are `crates/gouge_cli`.

import init, { Page, Tab } from "./demos.js";
import { find } from "./elements.js";
import { download, onFiles } from "./files.js";
import { fetchModule, whileBusy } from "./loading.js";
import { hideMessage, showFailure, showNote } from "./message.js";
import { showPad } from "./pad.js";

/** @typedef {keyof typeof Tab} Demo */

/** @type {Demo[]} */
const DEMOS = ["Arena", "Sandbox", "Snow"];
/** A page has 4 GB of memory at most, and a level takes many times its file's size. */
const MAX_BYTES = 256e6;
const NO_WEBGPU =
  "This browser has no WebGPU, so it draws with WebGL2. You can still play the arena and the sandbox, without their particles. " +
  "The snow needs WebGPU.";
const NO_GRAPHICS = "This browser has neither WebGPU nor WebGL2, so it cannot play the demos. Is its hardware acceleration turned off?";

const canvas = find("canvas", HTMLCanvasElement);
const tabOf = (/** @type {Demo} */ demo) => find(`[data-demo=${demo}]`, HTMLButtonElement);

/**
 * Runs some work behind the cover, shows its failure if it fails, and brings the page's buttons up to date.
 * @param {Page} page
 * @param {string} words
 * @param {() => void | Promise<void>} work
 */
async function act(page, words, work) {
  hideMessage();
  await whileBusy(words, work).catch(showFailure);
  const shown = DEMOS[page.current()];
  DEMOS.forEach((demo) => (tabOf(demo).ariaPressed = String(demo === shown)));
  history.replaceState(null, "", `#${shown.toLowerCase()}`);
  showPad(shown);
}

/**
 * @param {Page} page
 * @param {File[]} files
 * @param {boolean} [blackIsAir]
 */
async function open(page, files, blackIsAir) {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > MAX_BYTES) throw new Error(`too large: ${size} bytes, and the limit in a browser is ${MAX_BYTES}`);
  const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
  try {
    const notes = page.open(files.map((file) => file.name), contents, blackIsAir);
    if (notes.length > 0) showNote(notes.join("\n"));
  } catch (failure) {
    // The command has a flag for this, and the page asks.
    const [cause, option] = /** @type {Error} */ (failure).message.split(": set `black_is_air`");
    if (option === undefined) throw failure;
    const answer = (/** @type {boolean} */ isAir) => () => act(page, "Opening", () => open(page, files, isAir));
    showNote(`${cause}. What is its black?`, { Air: answer(true), Land: answer(false) });
  }
}

/** @param {Page} page */
function connect(page) {
  for (const demo of DEMOS) tabOf(demo).onclick = () => act(page, "Making the level", () => page.show(Tab[demo]));
  onFiles((files) => act(page, "Opening", async () => open(page, await files)));
  const save = () => download(`${DEMOS[page.current()].toLowerCase()}.gouge`, page.save());
  find("#save", HTMLElement).onclick = () => act(page, "Saving", save);

  const toggle = find("#panel", HTMLElement);
  const showPanel = (/** @type {boolean} */ isShown) => {
    page.showPanel(isShown);
    toggle.ariaPressed = String(isShown);
    canvas.focus();
  };
  toggle.onclick = () => showPanel(toggle.ariaPressed !== "true");
  // On a phone it would take half of the picture.
  showPanel(innerWidth >= 700);
  find("fieldset", HTMLFieldSetElement).disabled = false;
}

/**
 * Whether this is a phone, or draws in software.
 * @returns {Promise<boolean>}
 */
async function isWeak() {
  /** @typedef {{ requestAdapter(): Promise<{ info?: { isFallbackAdapter?: boolean } } | null> }} WebGpu */
  const adapter = await /** @type {{ gpu?: WebGpu }} */ (navigator).gpu?.requestAdapter();
  return adapter?.info?.isFallbackAdapter || matchMedia("(pointer: coarse)").matches;
}

async function start() {
  await whileBusy("Loading", async () => init({ module_or_path: await fetchModule("demos_bg.wasm.gzip") }));
  const page = await whileBusy("Starting", async () => Page.start(canvas, await isWeak())).catch((cause) => {
    throw new Error(`${NO_GRAPHICS}\n\n${cause}`);
  });
  connect(page);
  tabOf("Snow").disabled = !page.hasCompute();
  const asked = DEMOS.find((demo) => `#${demo.toLowerCase()}` === location.hash && !tabOf(demo).disabled);
  await act(page, "Making the level", () => page.show(Tab[asked ?? "Arena"]));
  if (!page.hasCompute()) showNote(NO_WEBGPU);
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showFailure("The demos have stopped, perhaps for lack of memory. Reload the page.");
});
start().catch(showFailure);
