// The main jobs in Firefox and WebKit, with real clicks and keys, through WebDriver.
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, fragment, test } from "../browser/fixtures.js";
import { serve } from "../browser/server.js";

const ARROW_RIGHT = "\uE014";

const BROWSERS = {
  Firefox: {
    command: (port) => ["geckodriver", "--host", "127.0.0.1", "--port", port],
    capabilities: () => {
      const binary = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" }).trim();
      return { "moz:firefoxOptions": { binary, args: ["-headless"] } };
    },
  },
  WebKit: {
    command: (port) => ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24", "WebKitWebDriver", `--port=${port}`],
    capabilities: () => ({}),
  },
};

async function freePort() {
  const server = await serve();
  server.close();
  return new URL(server.origin).port;
}

/** Gives `use` a function that sends one command to a new session. */
async function withSession({ command, capabilities }, use) {
  const port = await freePort();
  const [program, ...args] = command(port);
  const driver = spawn(program, args, { detached: true, stdio: "ignore" });
  const ask = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  try {
    await expect(() => ask("/status")).toPass({ timeout: 20_000 });
    const { sessionId } = await ask("/session", { capabilities: { alwaysMatch: capabilities() } });
    await use((path, body) => ask(`/session/${sessionId}${path}`, body));
    await ask(`/session/${sessionId}`, undefined, "DELETE");
  } finally {
    process.kill(-driver.pid);
  }
}

function user(ask) {
  const inLab = (code, ...args) => ask("/execute/sync", { script: `const root = document.querySelector("bully-sim")?.shadowRoot; ${code}`, args });
  const text = (selector) => inLab(`const it = root?.querySelector(arguments[0]); return it?.value ?? it?.textContent ?? ""`, selector);
  const centreOf = (name) =>
    inLab(
      `const buttons = [...(root?.querySelector("dialog") ?? root)?.querySelectorAll("button") ?? []];
      const box = buttons.find((it) => (it.getAttribute("aria-label") ?? it.textContent).includes(arguments[0]))?.getBoundingClientRect();
      return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };`,
      name,
    );
  const perform = (type, actions) => ask("/actions", { actions: [{ type, id: type, actions }] });
  return {
    text,
    sees: (selector, words) => expect.poll(() => text(selector)).toContain(words),
    async visit(url) {
      await ask("/url", { url: "about:blank" });
      await ask("/url", { url });
    },
    async press(name) {
      await expect.poll(() => centreOf(name)).toBeTruthy();
      await perform("pointer", [{ type: "pointerMove", ...(await centreOf(name)) }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]);
    },
    key: (value) => perform("key", [{ type: "keyDown", value }, { type: "keyUp", value }]),
  };
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`${name} does the main jobs, from the site and from the single file on disk`, async ({ server }) => {
    await withSession(browser, async (ask) => {
      const { text, sees, visit, press, key } = user(ask);
      const photograph = async (file) => writeFileSync(test.info().outputPath(`${file}.png`), Buffer.from(await ask("/screenshot"), "base64"));
      await ask("/window/rect", { width: 1300, height: 850 });
      for (const url of [server.site, pathToFileURL("dist/bully.html").href]) {
        await visit(url + fragment({ processes: 4 }, "speed=2&panel=diagram"));
        await sees(".status", "Leader: 4");
        await press("Crash the leader");
        await sees(".narration", "The leader, 4, crashes");
        await key(ARROW_RIGHT);
        await sees(".narration", "1 has heard nothing");
        const sentence = await text(".narration");

        await press("Share");
        await sees("dialog textarea", "#v1=");
        await visit(url + (await text("dialog textarea")).replace(/^[^#]*/, ""));
        await sees(".narration", sentence);
        await press("Play");
        await sees(".status", "Leader: 3");
        await photograph("election");

        await press("Check");
        await press("Search");
        await sees(".results", "Holds within these bounds");
        await visit(`${url}#lesson=1&step=1`);
        await press("Next");
        await sees(".lesson", " 2 of ");
        await photograph("lesson");
      }
    });
  });
}
