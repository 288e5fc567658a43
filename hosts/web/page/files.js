// Files that come to the page, and go from it.

import { find } from "./elements.js";

/**
 * Calls `open` with the files that are dropped on the page, or chosen with its button.
 * @param {(files: Promise<File[]>) => void} open
 */
export function onFiles(open) {
  const chooser = find("#files", HTMLInputElement);
  find("#open", HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    open(Promise.resolve([...(chooser.files ?? [])]));
    // So that the same file can be chosen again.
    chooser.value = "";
  };
  // On the way down, before the demos' own canvas takes them.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    const listener = (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer?.files.length) open(dropped(event.dataTransfer));
    };
    addEventListener(type, listener, { capture: true });
  }
}

/**
 * The files that were dropped, or those in the one folder that was.
 * @param {DataTransfer} transfer
 * @returns {Promise<File[]>}
 */
async function dropped(transfer) {
  const entry = transfer.items[0].webkitGetAsEntry();
  if (!entry?.isDirectory) return [...transfer.files];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return Promise.all(files);
    for (const file of /** @type {FileSystemFileEntry[]} */ (batch.filter(({ isFile }) => isFile))) {
      files.push(new Promise((resolve, reject) => file.file(resolve, reject)));
    }
  }
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
