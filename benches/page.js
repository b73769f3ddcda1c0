import { gzipSync } from "node:zlib";
import { fragment } from "../tests/browser/server.js";
import { quantile, round, worstCase } from "./common.js";

/** An hour at the usual speed, with a fault every few seconds. */
const HOUR_MS = 360_000;
const chaos = (count) => ({ processes: count, events: [{ at: 0, do: "chaos" }] });

/** Runs in the page: plays to the end, and returns the gaps between frames and the real time taken. */
async function playThrough() {
  const stamps = [];
  window.sim.play();
  while (window.sim.playing) stamps.push(await new Promise(requestAnimationFrame));
  return [stamps.slice(1).map((stamp, index) => stamp - stamps[index]), stamps.at(-1) - stamps[0]];
}

async function taskMs(tab, work) {
  const tools = await tab.context().newCDPSession(tab);
  await tools.send("Performance.enable");
  const read = async () => 1000 * (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await read();
  const result = await work();
  return [(await read()) - before, result];
}

export async function frames({ visit, row }) {
  for (const [count, panel] of [[8], [32], [64], [128], [512], [1024], [2048], [8, "diagram"], [32, "diagram"], [1024, "log"]]) {
    const [gaps, total] = await visit(fragment(worstCase(count, { until: 550 }), panel && `panel=${panel}`), (tab) => tab.evaluate(playThrough));
    const name = `Worst-case election, ${count} processes${panel ? `, ${panel} open` : ""}`;
    row(name, `median ${round(quantile(gaps, 0.5))} ms, p95 ${round(quantile(gaps, 0.95))} ms`, `${round(total / 1000)} s for a run meant to take 5.5 s`);
  }
}

/** Runs in the page: 300 frames of hand-written script, each the least that a way of drawing can do. */
async function bareFrames(way) {
  document.body.innerHTML = `<canvas width="850" height="470"></canvas><svg width="850" height="470" style="will-change: transform">
    <path stroke="blue"/></svg>${'<b style="position: absolute; top: 0; will-change: transform">OK</b>'.repeat(28)}`;
  const [canvas, svg, ...labels] = document.body.children;
  const ways = {
    "an empty frame": [[], () => {}],
    "one label moved by a transform": [[labels[0]], (x) => (labels[0].style.transform = `translate(${x}px)`)],
    "one SVG line": [[svg], (x) => svg.firstElementChild.setAttribute("d", `M600 400L${x} 50`)],
    "one dot on a canvas": [[canvas], (x) => canvas.getContext("2d").fillRect(x, 50, 3, 3)],
    "28 labels left to the compositor": [labels, (x) => x || labels.forEach((it, y) => it.animate({ transform: `translate(500px, ${15 * y}px)` }, 6000))],
  };
  if (!way) return Object.keys(ways);
  const [elements, draw] = ways[way];
  document.body.replaceChildren(...elements);
  for (let frame = 0; frame < 300; frame++) {
    await new Promise(requestAnimationFrame);
    draw(frame);
  }
}

export async function work({ visit, row }) {
  for (const way of await visit("#t=0", (tab) => tab.evaluate(bareFrames))) {
    const [busy] = await visit("#t=0", (tab) => taskMs(tab, () => tab.evaluate(bareFrames, way)));
    row(`Baseline: ${way}`, `${round(busy / 300)} ms a frame`, "plain script");
  }
  for (const [name, scenario] of [["a worst-case election", worstCase(8, { until: 550 })], ["heartbeats", { processes: 8, until: 900 }]]) {
    const [busy, [gaps]] = await visit(fragment(scenario), (tab) => taskMs(tab, () => tab.evaluate(playThrough)));
    row(`Main thread, 8 processes, ${name}`, `${round(busy / gaps.length)} ms a frame`, "the baselines above");
  }
  const [paused] = await visit(fragment(worstCase(8), "t=150"), async (tab) => {
    await tab.waitForTimeout(1000);
    return taskMs(tab, () => tab.waitForTimeout(3000));
  });
  row("Main thread, paused for 3 s", `${round(paused)} ms in all`, "the measuring itself is included");
}

/**
 * Runs in the page: times seeks to scattered moments, each to the end of its render and of its layout. The baseline
 * then writes the same narration, status, clock, counts and captions with plain script, and changes nothing else.
 */
async function timeSeeks(end) {
  const root = window.sim.shadowRoot;
  const texts = () => [...root.querySelectorAll(".narration, .status, .clock, .entry b, .stage > svg text:nth-of-type(2)")].map((it) => it.firstChild);
  const time = async (change) => {
    await new Promise(requestAnimationFrame);
    const started = performance.now();
    change();
    for (let tick = 0; tick < 5; tick++) await null;
    const rendered = performance.now();
    root.querySelector(".stage").getBoundingClientRect();
    return [rendered - started, performance.now() - started];
  };
  window.sim.seek(end);
  const [ours, baseline] = [[], []];
  for (let turn = 1; turn <= 200; turn++) {
    const before = texts().map((node) => node.data);
    ours.push(await time(() => window.sim.seek(Math.floor(end * ((turn * 0.618034) % 1)))));
    const nodes = texts();
    const after = nodes.map((node) => node.data);
    const write = (values) => () => nodes.forEach((node, index) => node.data === values[index] || (node.data = values[index] ?? node.data));
    baseline.push(await time(write(before)));
    await time(write(after));
  }
  return [ours.map(([rendered]) => rendered), ours.map(([, all]) => all), baseline.map(([, all]) => all)];
}

export async function seeks({ visit, row }) {
  for (const [count, panel] of [[8], [512], [8, "diagram"], [512, "log"]]) {
    const [rendered, all, baseline] = await visit(fragment(chaos(count), panel && `panel=${panel}`), (tab) => tab.evaluate(timeSeeks, HOUR_MS));
    const name = `Seek and redraw in an hour of chaos, ${count} processes${panel ? `, ${panel} open` : ""}`;
    const [median, p95, slowest] = [0.5, 0.95, 1].map((share) => round(quantile(all, share)));
    const beside = `${round(quantile(rendered, 0.5))} ms before layout; plain script that changes only the text takes ${round(quantile(baseline, 0.5))} ms`;
    row(name, `median ${median} ms, p95 ${p95} ms, slowest ${slowest} ms`, beside);
  }
}

function watchMemories() {
  const { instantiate } = WebAssembly;
  window.memories = [];
  WebAssembly.instantiate = (...args) => instantiate(...args).then((it) => window.memories.push(it.instance.exports.memory) && it);
}

export async function memory({ visit, row }) {
  const growth = async (tab, view) => {
    const tools = await tab.context().newCDPSession(tab);
    const megabytes = async () => {
      await tools.send("HeapProfiler.collectGarbage");
      const wasm = await tab.evaluate(() => window.memories.reduce((sum, it) => sum + it.buffer.byteLength, 0));
      return (wasm + (await tools.send("Runtime.getHeapUsage")).usedSize) / 1e6;
    };
    const before = await megabytes();
    await tab.evaluate(view);
    return [`${round((await megabytes()) - before)} MB`, `${round(before)} MB at the start`];
  };
  const prepare = (tab) => tab.addInitScript(watchMemories);
  const hour = fragment({ ...chaos(8), until: HOUR_MS }, "speed=20");
  row("Growth in an hour's run at 8 processes, played at 200×", ...(await visit(hour, (tab) => growth(tab, playThrough), prepare)));
  row("Growth in 7 simulated days", ...(await visit(fragment(chaos(8)), (tab) => growth(tab, () => window.sim.seek(604_000_000)), prepare)));
}

/** Runs in the page from its start: notes the first frame in which `selector` is in the lab, or else the first frame. */
function noteFirstFrame([language, selector]) {
  Object.defineProperty(navigator, "languages", { value: [language] });
  const isThere = () => !selector || document.querySelector("bully-sim")?.shadowRoot?.querySelector(selector);
  const look = () => (isThere() ? (window.usableAt = performance.now()) : requestAnimationFrame(look));
  requestAnimationFrame(look);
}

export async function visit({ visit, row, baseline }) {
  const firstFrame = async (language, selector, open = visit) => {
    const prepare = async (tab) => {
      await tab.addInitScript(noteFirstFrame, [language, selector]);
      // The browser is still starting the tab's processes, which is no part of a visit.
      await tab.waitForTimeout(1000);
    };
    const times = [];
    for (let turn = 0; turn < 7; turn++) times.push(await open("", async (tab) => (await tab.waitForFunction("window.usableAt")).jsonValue(), prepare));
    return round(quantile(times, 0.5));
  };
  const blank = await firstFrame("en");
  if (baseline) row("Baseline build (en): first usable frame", `median ${await firstFrame("en", ".process", baseline.visit)} ms`, "");
  for (const language of ["en", "ru"]) {
    const pending = [];
    const prepare = async (tab) => {
      tab.on("response", (response) => pending.push(response.body()));
      await tab.addInitScript(noteFirstFrame, [language]);
    };
    const bodies = await visit("", (tab) => tab.waitForTimeout(2000).then(() => Promise.all(pending)), prepare);
    const kilobytes = (size) => (bodies.reduce((sum, body) => sum + size(body), 0) / 1000).toFixed(1);
    row(`First visit (${language}): download`, `${kilobytes((body) => gzipSync(body, { level: 9 }).length)} KB gzip`, `${kilobytes((body) => body.length)} KB unpacked, in ${bodies.length} files`);
    row(`First visit (${language}): first usable frame`, `median ${await firstFrame(language, ".process")} ms`, `${blank} ms to the first blank frame`);
  }
}
