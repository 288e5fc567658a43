/** What went wrong. `freed` is the use of something after its `free`, and `notReady` of anything before `init`. */
export type ErrorKind =
  | "invalid"
  | "malformed"
  | "unsupported"
  | "tooLarge"
  | "ambiguous"
  | "wrongLevel"
  | "freed"
  | "notReady";

/** Why Gouge refused a call, which has then changed nothing. The message names the cause. */
export class GougeError extends Error {
  override readonly name = "GougeError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
  ) {
    super(message);
  }
}
