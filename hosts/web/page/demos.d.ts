// What the page uses of `crates/gouge_cli/src/page.rs`, so that its types can be checked without building that.

export default function init(options: { module_or_path: BufferSource | Response }): Promise<unknown>;

export enum Tab {
  Arena = 0,
  Sandbox = 1,
  Snow = 2,
}

export class Page {
  static start(canvas: HTMLCanvasElement, isWeak: boolean): Promise<Page>;
  hasCompute(): boolean;
  current(): Tab;
  showPanel(isShown: boolean): void;
  show(tab: Tab): void;
  open(names: string[], contents: Uint8Array[], blackIsAir?: boolean): string[];
  save(): Uint8Array<ArrayBuffer>;
}
