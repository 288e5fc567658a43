// The box in which the page tells the player things. The demos call `showFailure` too.

import { button, find } from "./elements.js";

const box = find("#message", HTMLElement);

/**
 * @param {string} text
 * @param {Record<string, () => void>} answers Each is a button, which also closes the box.
 */
export function showNote(text, answers = { OK: () => {} }) {
  const buttons = Object.entries(answers).map(([label, act]) => {
    const answer = button(label);
    answer.onclick = () => {
      hideMessage();
      act();
    };
    return answer;
  });
  find("#message p", HTMLElement).textContent = text;
  find("#message div", HTMLElement).replaceChildren(...buttons);
  box.classList.remove("failure");
  box.hidden = false;
}

/** @param {unknown} failure */
export function showFailure(failure) {
  showNote(failure instanceof Error ? failure.message : String(failure));
  box.classList.add("failure");
}

export function hideMessage() {
  box.hidden = true;
  find("canvas", HTMLElement).focus();
}
