/// <reference lib="esnext.disposable" preserve="true" />

import { GougeError } from "./error.js";

interface Held {
  free(): void;
}

/** Something that can hold much memory. The garbage collector frees it in the end, and `free` does so now. */
export abstract class Handle {
  #raw: Held | undefined;
  readonly #called: string;

  /** @internal */
  protected constructor(raw: Held, called: string) {
    this.#raw = raw;
    this.#called = called;
  }

  /** @internal */
  protected get held(): Held {
    if (this.#raw === undefined) throw new GougeError("freed", `this ${this.#called} has been freed`);
    return this.#raw;
  }

  /** Any later use throws. Freeing it again does nothing. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
