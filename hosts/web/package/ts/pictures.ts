import { ready } from "./answer.js";
import * as check from "./checks.js";
import * as raw from "./raw.js";
import type { Bytes, Picture } from "./values.js";

/** @internal Copies pixels, or decodes a PNG, into the module. */
export function rawPicture(name: string, picture: Picture | Bytes): raw.Picture {
  ready();
  if (picture instanceof ArrayBuffer || ArrayBuffer.isView(picture)) return raw.Picture.decode(check.bytes(name, picture));
  if (picture?.data === undefined) check.refuse(name, picture, "an ImageData, or the bytes of a PNG");
  return new raw.Picture(check.whole("width", picture.width), check.whole("height", picture.height), check.bytes("data", picture.data));
}

/** @internal In the type that `new ImageData` takes. */
export function clamped(bytes: Uint8Array): Uint8ClampedArray<ArrayBuffer> {
  return new Uint8ClampedArray(bytes.buffer as ArrayBuffer);
}
