import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { TEXTBOOK, expect, fragment, lab, test } from "./fixtures.js";

const element = (attributes = "") => `<bully-sim ${attributes} scenario='${JSON.stringify(TEXTBOOK)}'></bully-sim>`;

async function expectElection(sim) {
  await sim.element.getByLabel("Speed").selectOption("10×");
  await sim.press("Play");
  await expect(sim.status).toHaveText("Leader: 6");
}

async function expectCheck(sim) {
  await sim.press("Check", "Search");
  await expect(sim.element.locator(".results")).toContainText("Violated");
}

test("the single file works from disk, offline, and asks for nothing", async ({ page, context }) => {
  const requests = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  await context.setOffline(true);
  await page.goto(pathToFileURL("dist/bully.html").href + fragment(TEXTBOOK));
  await expectElection(lab(page));
  await expectCheck(lab(page));
  expect(requests).toHaveLength(1);
});

test("a cross-origin frame works, and asks for room only when it has too little", async ({ page, server, host }) => {
  const listen = `<script>addEventListener("message", ({ data }) => (window.asked = data))</script>`;
  await host(`${listen}<iframe width="640" height="480" src="${server.site}${fragment(TEXTBOOK, "embed")}"></iframe>`);
  await expectElection(lab(page.frameLocator("iframe")));
  expect(await page.evaluate(() => window.asked)).toBeUndefined();
  await page.locator("iframe").evaluate((frame) => (frame.height = 150));
  await expect.poll(() => page.evaluate(() => window.asked?.subject)).toBe("lti.frameResize");
  expect(await page.evaluate(() => window.asked.height)).toBeGreaterThan(300);
});

test("a sandboxed frame works, and its exports can be selected", async ({ page, server, host }) => {
  await host(`<iframe sandbox="allow-scripts" width="1200" height="680" src="${server.site}bully.html${fragment(TEXTBOOK)}"></iframe>`);
  const sim = lab(page.frameLocator("iframe"));
  await expectElection(sim);
  await sim.press("Export");
  await expect(sim.element.getByLabel("The file as text")).toHaveValue(/^<svg/);
  await sim.press("Download");
  await expect(sim.element.getByRole("alert")).toContainText("this frame blocks downloads");
  await sim.press("Close");
  await expectCheck(sim);
});

test("the single file has no address for Moodle to rewrite, and from disk shares none", async ({ page }) => {
  expect(readFileSync("dist/bully.html", "utf8")).not.toMatch(/https?:\/\/|www\.\w+\.\w+[^/]*\s/);
  await page.goto(pathToFileURL("dist/bully.html").href + fragment({ ...TEXTBOOK, title: "Week 3" }));
  await lab(page).press("Share");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/^week-3\.html#v1=/);
  await expect(page.getByLabel("HTML snippet")).toHaveValue(/^<iframe src="week-3\.html#v1=/);
  await expect(page.getByLabel("Embed as")).toHaveCount(0);
});

test("a bad file is refused by its own element, which names the cause", async ({ page, server, host, script }) => {
  server.routes.set("/latin.json", { body: Buffer.from('{"title": "Eleição", "processes": 3}', "latin1") });
  await host(`${script}<bully-sim id="a" src="/latin.json"></bully-sim>
    <bully-sim id="b" scenario='{"title": "x", "steps": [{"scenario": null, "say": "x"}]}'></bully-sim>${element('id="c"')}`);
  await expect(page.locator("#a").getByRole("alert")).toContainText("UTF-8");
  await expect(page.locator("#b").getByRole("alert")).toContainText("scenario");
  await expectElection(lab(page, "#c"));
});

test("srcdoc works", async ({ page, host }) => {
  await host(`<iframe width="1000" height="640"></iframe>`);
  await page.locator("iframe").evaluate((frame, file) => (frame.srcdoc = file), readFileSync("dist/bully.html", "utf8"));
  const sim = lab(page.frameLocator("iframe"));
  await sim.element.getByLabel("Speed").selectOption("10×");
  await sim.press("Crash the leader");
  await expect(sim.status).toHaveText("Leader: 5");
});

test("three elements from another origin, each with its own source, are independent", async ({ page, server, host, script }) => {
  server.routes.set("/four.json", { body: '{"processes": 4}' });
  const hostileStyle = "<style>* { color: red; font: italic 40px/3 serif; letter-spacing: 9px } html { font-size: 5px } button { display: none }</style>";
  await host(`${script}${hostileStyle}<p class="status">Host</p>${element('id="a"')}<bully-sim id="b" src="/four.json"></bully-sim>
    <bully-sim id="c" lang="ru"><script type="application/json">{"processes": 3}</script></bully-sim>`);
  const [a, b, c] = ["#a", "#b", "#c"].map((id) => lab(page, id));
  await expectElection(a);
  await expect(b.status).toHaveText("Leader: 4");
  await expect(c.status).toHaveText(/^Лидер.*3$/);
  expect([await b.get("time"), await c.get("time")]).toEqual([0, 0]);
  const style = (target) => target.evaluate((it) => ["fontStyle", "letterSpacing", "borderTopWidth"].map((name) => getComputedStyle(it)[name]));
  expect([await style(a.status), await style(page.locator("body > .status"))]).toEqual([["normal", "normal", "2px"], ["italic", "9px", "0px"]]);
});

test("an element emits events, keeps its keys, and survives a move", async ({ page, host, script, problems }) => {
  await host(`${script}<div id="old">${element()}</div><div id="new"></div><script>
    window.heard = [];
    for (const name of ["keydown", "bully-step", "bully-leader", "bully-error"]) addEventListener(name, (it) => heard.push([name, it.key ?? it.detail]));
  </script>`);
  const sim = lab(page);
  await sim.press("Step");
  for (const key of ["ArrowRight", "x"]) await page.keyboard.press(key);
  await page.evaluate(() => document.querySelector("#new").append(document.querySelector("bully-sim")));
  await sim.call("seek", 500);
  await sim.element.evaluate((it) => it.setAttribute("src", "/missing.json"));
  await expect(page.getByRole("alert")).toContainText("Cannot read /missing.json");
  expect(problems.splice(0).join()).toContain("404");
  const end = { time: 500, steps: 18, leader: 6 };
  expect(await page.evaluate(() => window.heard)).toEqual([
    ["bully-step", { time: 0, steps: 1, leader: null }],
    ["bully-step", { time: 100, steps: 2, leader: null }],
    ["keydown", "x"],
    ["bully-step", end],
    ["bully-leader", end],
    ["bully-error", { message: expect.stringContaining("404") }],
  ]);
});

test("an embed that starts hidden waits, and draws when shown", async ({ page, host, script }) => {
  await host(`${script}<details><summary>Open</summary>${element("autoplay")}</details><div style="height: 3000px"></div>`);
  await page.evaluate(() => window.ready);
  const sim = lab(page);
  await page.waitForTimeout(800);
  expect(await sim.get("time")).toBeLessThan(40);
  await page.getByText("Open", { exact: true }).click();
  await expect(sim.process(4)).toHaveAccessibleName(/electing/);

  await page.evaluate(() => scrollTo(0, 2500));
  await page.waitForTimeout(500);
  const offScreen = await sim.get("time");
  await page.waitForTimeout(800);
  expect(await sim.get("time")).toBe(offScreen);
});

test("loop starts the run again", async ({ page, host, script }) => {
  await host(`${script}${element('autoplay loop speed="4"')}<script>window.wins = 0; addEventListener("bully-leader", (it) => (wins += it.detail.leader === 6))</script>`);
  await expect.poll(() => page.evaluate(() => window.wins)).toBeGreaterThan(2);
});

test("storage, history and a clipboard that throw break nothing", async ({ page, open }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
    History.prototype.replaceState = History.prototype.pushState = Clipboard.prototype.writeText = refuse;
  });
  const sim = await open(fragment(TEXTBOOK));
  await expectElection(sim);
  await sim.press("Share", "Copy the link");
  await expect(page.locator("dialog")).toContainText("Copying is blocked here");
});

test("pausing leaves no timer, and 200 removals leave nothing behind", async ({ page, host, script }) => {
  await page.addInitScript(() => {
    window.held = new Set();
    const track = (start, stop) => {
      const [begin, end] = [window[start], window[stop]];
      window[start] = (callback, delay) => {
        const id = begin(() => window.held.delete(start + id) && callback(performance.now()), delay);
        return window.held.add(start + id) && id;
      };
      window[stop] = (id) => window.held.delete(start + id) && end(id);
    };
    track("setTimeout", "clearTimeout");
    track("requestAnimationFrame", "cancelAnimationFrame");
    window.memories = [];
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (...args) => instantiate(...args).then((it) => window.memories.push(it.instance.exports.memory) && it);
  });
  await host(`${script}${element("autoplay")}`);
  await expect(lab(page).process(4)).toHaveAccessibleName(/electing/);
  await lab(page).call("pause");
  // On a slow machine, Yew finishes a long render after a timer of its own.
  await expect.poll(() => page.evaluate(() => [...window.held])).toEqual([]);

  const tools = await page.context().newCDPSession(page);
  const cycle = async (times) => {
    const held = await page.evaluate(async ([times, html]) => {
      const rendered = () => new Promise((resolve) => new ResizeObserver((_, own) => resolve(own.disconnect())).observe(document.body));
      for (let i = 0; i < times; i++) {
        document.body.innerHTML = html;
        await rendered();
        document.body.innerHTML = "";
        await rendered();
      }
      await new Promise((resolve) => setTimeout(resolve, 50));
      return [...window.held];
    }, [times, element('autoplay panel="diagram"')]);
    for (let i = 0; i < 3; i++) await tools.send("HeapProfiler.collectGarbage");
    const { jsEventListeners, nodes } = await tools.send("Memory.getDOMCounters");
    return { held, jsEventListeners, nodes, bytes: await page.evaluate(() => window.memories.map((it) => it.buffer.byteLength)) };
  };
  const early = await cycle(20);
  expect(await cycle(200)).toEqual({ ...early, held: [] });
});
