// The loader, and the shell of <bully-sim>. `tools/bundle.sh` puts this after wasm-bindgen's glue,
// which it wraps in `bindings()`, and `ADDRESSES`.

const WASM = "bully-lab_bg.wasm";

/** @type {Wasm | undefined} */
let wasm;
/** @type {Promise<void> | undefined} */
let loading;
/** Where the rest of `dist/` is, if it is not beside this script. @type {URL | undefined} */
let home;
/** @type {Promise<[string, BufferSource]> | undefined} */
let workerParts;
/** @type {Set<HTMLElement>} */
const connected = new Set();

const VIEW_ATTRIBUTES = ["panel", "panels", "heartbeats", "theme", "lang", "locked", "loop", "speed", "zoom"];
const RUN_ATTRIBUTES = [
  ...["t", "n", "stepped", "select", "message", "compare", "autoplay", "breaks", "cycle-from", "cycle-lap"],
  ...["page", "lesson", "l1", "step", "exercise", "level", "algorithm", "form"],
];
const SOURCE_ATTRIBUTES = ["scenario", "src", "link"];

/**
 * Loads the engine and defines `<bully-sim>`.
 * @param {string | URL} [source] The wasm file, if it is not beside this script. The rest of `dist/` must be beside it.
 * @returns {Promise<void>}
 */
export default function init(source) {
  loading ??= start(source).catch((error) => {
    loading = undefined;
    globalThis.document?.querySelectorAll("bully-sim").forEach((host) => explain(host, "could not start", error));
    throw error;
  });
  return loading;
}

/** @param {string | URL} [source] */
async function start(source) {
  if (globalThis.document && !isBrowserNewEnough()) throw new OldBrowser();
  const engine = bindings();
  if (source) home = new URL(source, globalThis.document?.baseURI ?? import.meta.url);
  await engine({ module_or_path: await (home ? readUrl(home) : read(WASM)) });
  wasm = engine;
  engine.onPanic((cause) => {
    console.error(cause);
    connected.forEach((host) => explain(host, "has stopped", cause));
  });
  if (globalThis.customElements && !customElements.get("bully-sim")) customElements.define("bully-sim", defineElement(engine));
}

class OldBrowser extends Error {
  message = "This browser is too old for Bully Lab. It needs Chrome or Edge 108, Firefox 121, Safari 16.4, or a later one.";
}

/** Each of these is the newest thing that we need of one of those browsers. */
function isBrowserNewEnough() {
  return CSS.supports("height: 1dvh") && CSS.supports("selector(:has(a))") && "DecompressionStream" in globalThis;
}

/**
 * One of the files of `dist/`. `bully.html` has them inside it.
 * @param {string} file
 * @returns {Promise<BufferSource>}
 */
async function read(file) {
  const inside = globalThis.document?.querySelector(`script[data-bully-file="${file}"]`);
  if (!inside) return readUrl(home ? new URL(file, home) : ADDRESSES[file]());
  const packed = atob(inside.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {URL} url */
async function readUrl(url) {
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  return files && url.protocol === "file:" ? files.readFileSync(url) : fetchBytes(url);
}

/** @param {string | URL} url */
async function fetchBytes(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText} for ${url}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Plain HTML, because the wasm that speaks the reader's language is what has failed.
 * @param {Element} host
 * @param {string} what
 * @param {unknown} cause
 */
function explain(host, what, cause) {
  const note = document.createElement("p");
  note.setAttribute("role", "alert");
  note.style.cssText = "padding:1em;font:18px/1.4 system-ui,sans-serif;white-space:pre-wrap";
  note.textContent = cause instanceof OldBrowser ? cause.message :
    `Bully Lab ${what}. Reload the page to try again.\nIt needs WebAssembly, so a content security policy must allow ` +
    `'wasm-unsafe-eval'. From a disk or in a sandboxed frame, use bully.html.\n\n${cause}`;
  if (host.shadowRoot) host.shadowRoot.replaceChildren(note);
  else host.append(note);
}

/** @param {unknown} scenario An object, or JSON text. */
function asText(scenario) {
  // JSON.stringify would turn NaN into null, which means "the default".
  const spell = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  return typeof scenario === "string" ? scenario : (JSON.stringify(scenario, spell) ?? "");
}

/**
 * Runs a scenario to its end and returns the report.
 * @param {unknown} scenario
 */
export function run(scenario) {
  if (!wasm) throw new Error("Call `await init()` before `run()`.");
  return wasm.run(asText(scenario));
}

function isSingleFile() {
  return Boolean(globalThis.document?.querySelector("script[data-bully-file]"));
}

/** @type {Loader} */
const loader = {
  scriptUrl: import.meta.url.startsWith("http") && !isSingleFile() ? import.meta.url : undefined,

  text: async (file) => new TextDecoder().decode(await read(file)),

  start(job, onReply) {
    const cancelled = new AbortController();
    const tell = (/** @type {unknown} */ reply) => cancelled.signal.aborted || onReply(reply);
    startWorker(job, tell, cancelled.signal).catch(() => {
      workerParts = undefined;
      tell(null);
    });
    return () => cancelled.abort();
  },

  async singleFile() {
    return isSingleFile() ? `<!doctype html>${document.documentElement.outerHTML}` : loader.text("bully.html");
  },
};

/**
 * A classic worker from a blob is the only kind that also runs from a disk and in a sandbox.
 * @param {unknown} job
 * @param {(reply: unknown) => void} tell Gets `null` if the worker fails.
 * @param {AbortSignal} cancelled
 */
async function startWorker(job, tell, cancelled) {
  const [glue, module] = await (workerParts ??= Promise.all([loader.text("bully-worker.js"), read("bully-worker_bg.wasm")]));
  if (cancelled.aborted) return;
  const code = `${glue}
  onmessage = ({ data }) => {
    wasm_bindgen.initSync({ module: data.module });
    wasm_bindgen.work(data.job, postMessage.bind(self));
    close();
  }`;
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  cancelled.onabort = () => URL.revokeObjectURL(url);
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => tell(data);
  worker.onerror = () => tell(null);
  worker.postMessage({ job, module });
  cancelled.addEventListener("abort", () => worker.terminate());
}

/** @param {Wasm} engine */
function defineElement(engine) {
  return class BullySim extends HTMLElement {
    static observedAttributes = [...VIEW_ATTRIBUTES, ...RUN_ATTRIBUTES, ...SOURCE_ATTRIBUTES];

    #root = document.createElement("div");
    /** @type {Handle | undefined} */
    #handle;
    /** What it showed when it was removed, as a link. */
    #saved = "";
    /** Counts what it has been asked to show, so that a slow `src` cannot replace a later choice. */
    #requests = 0;

    constructor() {
      super();
      this.#root.className = "root";
      this.attachShadow({ mode: "open" }).append(this.#root);
    }

    get #lab() {
      if (!this.#handle) {
        this.#handle = new engine.Handle(this, this.#root, loader);
        if (this.#saved) this.#handle.open(this.#saved);
        else this.#open();
      }
      return this.#handle;
    }

    #options() {
      const given = [...VIEW_ATTRIBUTES, ...RUN_ATTRIBUTES].filter((name) => this.hasAttribute(name));
      const pairs = given.map((name) => `${name}=${encodeURIComponent(this.getAttribute(name) ?? "")}`);
      return [this.getAttribute("link")?.replace(/^[^#=]*#|^[^#]*:\/\/[^#]*#/, "") ?? "", ...pairs].join("&");
    }

    #open() {
      const request = ++this.#requests;
      const src = this.getAttribute("src");
      const text = this.getAttribute("scenario") ?? this.querySelector("script[type='application/json']")?.textContent;
      const ifCurrent = (/** @type {(lab: Handle) => void} */ act) => request === this.#requests && this.#handle && act(this.#handle);
      if (!src) return this.#lab.open(this.#options(), text == null ? undefined : new TextEncoder().encode(text));
      this.#lab.configure(this.#options());
      fetchBytes(src)
        .then((file) => ifCurrent((lab) => lab.open(this.#options(), file)))
        .catch((error) => ifCurrent((lab) => lab.unreachable(src, error.message)));
    }

    connectedCallback() {
      connected.add(this);
      const mount = () => this.isConnected && this.#lab.mount();
      // While the parser is still inside this element, its child script is not there yet.
      if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", mount, { once: true });
      else mount();
    }

    disconnectedCallback() {
      // Moving an element disconnects it for a moment.
      queueMicrotask(() => {
        if (this.isConnected || !this.#handle) return;
        connected.delete(this);
        this.#saved = this.#handle.unmount();
        this.#handle.free();
        this.#handle = undefined;
      });
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (!this.#handle) this.#saved = "";
      else if (VIEW_ATTRIBUTES.includes(name)) this.#handle.configure(this.#options());
      else this.#open();
    }

    /** @param {unknown} scenario */
    load(scenario) {
      this.#lab.load(asText(scenario));
      this.#requests++;
    }
    play() {
      this.#lab.play();
    }
    pause() {
      this.#lab.pause();
    }
    step() {
      this.#lab.step();
    }
    back() {
      this.#lab.back();
    }
    /** @param {number} ms */
    seek(ms) {
      this.#lab.seek(ms);
    }
    scenario() {
      return JSON.parse(this.#lab.scenario());
    }
    report() {
      return this.#lab.report();
    }
    link() {
      return this.#lab.link();
    }
    get speed() {
      return this.#lab.speed();
    }
    set speed(speed) {
      this.#lab.setSpeed(speed);
    }
    get time() {
      return this.#lab.time();
    }
    get steps() {
      return this.#lab.steps();
    }
    get playing() {
      return this.#lab.playing();
    }
  };
}
