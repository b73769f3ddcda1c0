import { TEXTBOOK, bully, cases, downloaded, expect, fragment, lab, test } from "./fixtures.js";

test("run() and the element give every case's result, and the command's very report", async ({ page, host, script }) => {
  await host(`${script}<bully-sim></bully-sim>`);
  await page.evaluate(() => window.ready);
  for (const { scenario, expect: expected } of [...cases("bully"), ...cases("ring")]) {
    const report = await page.evaluate((scenario) => window.run(scenario), scenario);
    expect(report, scenario.title).toMatchObject(expected);
    expect(report).toEqual(JSON.parse(bully("run - --json", scenario)));
    await lab(page).call("load", scenario);
    await lab(page).call("seek", scenario.until);
    expect(await lab(page).call("report")).toEqual(report);
  }
});

test("pinned links give their pinned traces in wasm", async ({ page, open }) => {
  const fnv1a = (bytes) => bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
  for (const { link, trace, scenario } of cases("pinned")) {
    await page.goto("about:blank");
    const sim = await open(`#${link}`);
    await sim.press("Export");
    await page.getByLabel("Format").selectOption("csv");
    await expect(page.getByLabel("The file as text")).toHaveValue(/^step,/);
    expect(fnv1a(await downloaded(page, () => sim.press("Download"))), scenario.title).toBe(trace);
  }
});

test("bad input throws the command's message and changes nothing", async ({ page, host, script }) => {
  await host(`${script}<bully-sim scenario='${JSON.stringify(TEXTBOOK)}' t="250"></bully-sim>`);
  await page.evaluate(() => window.ready);
  const sim = lab(page);
  const before = await sim.call("link");
  await expect(page.evaluate(() => window.run({ processes: 3, sead: 1 }))).rejects.toThrow("sead: unknown field");
  await expect(page.evaluate(() => window.run({ processes: 3, until: NaN }))).rejects.toThrow('until: found "NaN"');
  await expect(sim.call("load", { processes: [1, 1] })).rejects.toThrow("processes[1]: found 1");
  await expect(sim.call("seek", -1)).rejects.toThrow("seek:");
  await expect(sim.element.evaluate((element) => (element.speed = NaN))).rejects.toThrow("speed:");
  await expect(page.getByRole("alert")).toContainText("not repeated");
  expect(await sim.call("link")).toBe(before);
});

test("timeouts drive the run, and any speed gives the same one", async ({ page, open }) => {
  const { scenario } = cases("pinned")[0];
  await page.addInitScript(() => (window.requestAnimationFrame = () => 0));
  const sim = await open(fragment(scenario));
  for (const speed of [3, 0.5, 9, 1000]) {
    await sim.element.evaluate((element, speed) => Object.assign(element, { speed }).play(), speed);
    await page.waitForTimeout(90);
    if (speed < 1000) await sim.call("pause");
  }
  await expect.poll(() => sim.get("playing")).toBe(false);
  expect(await sim.call("report")).toEqual(JSON.parse(bully("run - --json", scenario)));
});

test("a storm stops at its limit, says why, and leaves the page usable", async ({ open }) => {
  const storm = { processes: 400, rules: "wikipedia", network: { latency: [10, 190], fifo: false }, events: [{ at: 0, do: "notice", process: 1 }] };
  const sim = await open(fragment(storm, "t=60000"));
  await expect(sim.narration).toContainText("8 million messages in flight", { timeout: 60_000 });
  await sim.press("Restart");
  await expect.poll(() => sim.get("steps")).toBe(0);
});

test("a failed load explains itself", async ({ page, server, problems }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(server.site);
  await expect(page.getByRole("alert")).toContainText("Bully Lab could not start");
  expect(problems.splice(0).join()).toContain("404");
});

test("a first visit fetches no more than it needs, and a language that fails can be tried again", async ({ page, open, problems }) => {
  const files = [];
  page.on("request", (request) => files.push(request.url().split("/").pop()));
  const sim = await open();
  expect(files.toSorted()).toEqual(["", "bully-lab_bg.wasm", "bully.js"]);
  await page.route("**/ru.txt", (route) => route.fulfill({ status: 404 }), { times: 1 });
  const choose = (language) => page.locator(".tools select").selectOption(language);
  await choose("ru");
  await expect(page.getByRole("alert")).toContainText("Русский did not arrive");
  await expect(sim.button("Crash the leader")).toBeVisible();
  await expect(page.locator(".tools select")).toHaveValue("en");
  await choose("ru");
  await expect(sim.status).toHaveText("Лидер: 6");
  expect(problems.splice(0).join()).toContain("404");
});

test("a policy that forbids wasm is named", async ({ page, host, script, problems }) => {
  await host(`${script}<bully-sim></bully-sim>`, { "content-security-policy": "script-src * 'unsafe-inline'" });
  await expect(page.getByRole("alert")).toContainText("wasm-unsafe-eval");
  await expect.poll(() => problems.join()).toContain("WebAssembly");
  problems.length = 0;
});

test("a click on a control of the run before changes nothing", async ({ open }) => {
  const sim = await open("#t=0");
  await sim.process(6).waitFor();
  await sim.element.evaluate((sim) => {
    const stale = sim.shadowRoot.querySelector('[aria-label^="Process 6"]');
    sim.load({ processes: 2 });
    stale.click();
  });
  await expect(sim.status).toHaveText("Leader: 2");
});

test("a panic explains itself", async ({ page, open, problems }) => {
  const sim = await open();
  // Yew panics when the browser refuses to make an element.
  await page.evaluate(() => {
    Node.prototype.cloneNode = Document.prototype.createElement = new Proxy(Document.prototype.createElement, {
      apply: (create, self, args) => (args[0] === "p" ? create.apply(self, args) : create.call(self, "no such tag")),
    });
  });
  await sim.press("State");
  await expect(page.getByRole("alert")).toContainText("Bully Lab has stopped");
  expect(problems.splice(0).join()).toContain("panicked");
});
