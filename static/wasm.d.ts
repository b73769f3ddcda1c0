// What `web` exports to `shell.js`, and what it expects back.

interface Loader {
  scriptUrl?: string;
  start(job: unknown, onReply: (reply: unknown) => void): () => void;
  text(file: string): Promise<string>;
  singleFile(): Promise<string>;
}

interface Handle {
  mount(): void;
  unmount(): string;
  free(): void;
  open(options: string, file?: Uint8Array): void;
  configure(options: string): void;
  unreachable(url: string, cause: string): void;
  load(text: string): void;
  play(): void;
  pause(): void;
  step(): void;
  back(): void;
  seek(ms: number): void;
  speed(): number;
  setSpeed(speed: number): void;
  time(): number;
  steps(): number;
  playing(): boolean;
  link(): string;
  scenario(): string;
  report(): unknown;
}

interface Wasm {
  (options: { module_or_path: BufferSource }): Promise<unknown>;
  Handle: new (host: HTMLElement, root: Element, loader: Loader) => Handle;
  onPanic(report: (cause: string) => void): void;
  run(scenario: string): unknown;
}

/** Where each file of `dist/` is, by its name. */
declare const ADDRESSES: Record<string, () => URL>;
declare function bindings(): Wasm;
