/**
 * The element of the page that a selector finds.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {string} label
 * @returns {HTMLButtonElement}
 */
export function button(label) {
  return Object.assign(document.createElement("button"), { textContent: label });
}
