// Buttons on the picture for those who have no keyboard. Each holds down a key of the demo's.

import { button, find } from "./elements.js";

/** @typedef {[label: string, key: string] | null} Key */

/** @type {Key[]} */
const ARROWS = [null, ["▲", "w"], null, ["◀", "a"], ["▼", "s"], ["▶", "d"]];

/** @type {Record<string, Key[][]>} The clusters of each demo, in rows of three. */
const PADS = {
  Arena: [ARROWS, [null, ["Arm", "e"], ["Dig", "g"], null, ["Fire", "f"], ["Jump", " "]]],
  Sandbox: [],
  Snow: [ARROWS, [null, ["Truck", "e"], ["Stain", "n"], null, ["Dig", "f"], ["Jump", " "]]],
};

const canvas = find("canvas", HTMLCanvasElement);

document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
addEventListener("touchstart", () => document.body.classList.add("touched"), { capture: true, once: true });

/** @param {string} demo */
export function showPad(demo) {
  const clusters = PADS[demo].map((keys) => {
    const cluster = document.createElement("div");
    cluster.append(...keys.map((key) => (key ? keyButton(...key) : document.createElement("span"))));
    return cluster;
  });
  find("#pad", HTMLElement).replaceChildren(...clusters);
}

/**
 * @param {string} label
 * @param {string} key
 * @returns {HTMLButtonElement}
 */
function keyButton(label, key) {
  const pad = button(label);
  pad.onpointerdown = (event) => {
    // The demos hear keys only while the canvas has the focus.
    event.preventDefault();
    canvas.focus();
    pad.setPointerCapture(event.pointerId);
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
  };
  pad.onlostpointercapture = () => canvas.dispatchEvent(new KeyboardEvent("keyup", { key }));
  pad.oncontextmenu = (event) => event.preventDefault();
  return pad;
}
