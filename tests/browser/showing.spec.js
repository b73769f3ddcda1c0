// What is shown is the point being made.
import { TEXTBOOK, expect, fragment, lab, notice, test } from "./fixtures.js";

const NEXT = "Next moment that matters";

test("a convergence counterexample ends on the stuck state, and leads back to its verdicts", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 2, rules: "wikipedia", detector: "ping" }, "page=check&speed=5"));
  await sim.press("Search");
  await page.getByRole("button", { name: "Watch it break" }).nth(2).click();
  await expect(page.locator(".about b")).toHaveText("The property “Convergence” is broken");
  await sim.press("Back to Check");
  await expect(page.locator(".verdict")).toHaveText(Array(3).fill("violated"));
});

test("Compare steps through both runs, and gives the rival its counts and formula", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 4, leader: null, detector: "manual", events: [notice(1)] }));
  await sim.press("Compare");
  await page.getByRole("combobox", { name: "Compare with" }).selectOption("chang-roberts");
  const rival = page.locator("figcaption").last();
  for (let presses = 0; presses < 40; presses++) await sim.press("Step");
  await expect(rival).toContainText(/Cost: 11 messages · formula gives 11: .*ELECTION 7 · COORDINATOR 4/);
  expect((await page.locator(".stages").boundingBox()).width).toBeGreaterThan(1200);
});

test("the diagram follows the run again after a pan, and can fit all of it", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 4, events: [{ at: 3000, do: "crash", process: 4 }] }, "t=3200&panel=diagram"));
  await sim.press("Show earlier times", "Show earlier times");
  await expect(sim.button("Follow")).toHaveAttribute("aria-pressed", "false");
  await sim.press(NEXT);
  await expect(sim.button("Follow")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".plot")).toContainText("3400");
  await sim.press("Fit the run");
  await expect(page.locator(".plot text", { hasText: /^(0 ms|4000)$/ })).toHaveCount(2);
  await sim.press("Zoom out");
  await expect(page.locator(".plot text", { hasText: /^(0 ms|6000)$/ })).toHaveCount(2);
});

test("a Log filter that its fields cannot show is not in force", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "t=600&panel=log"));
  await page.getByRole("combobox", { name: "Show" }).selectOption("ok");
  await expect(page.locator(".events li")).toHaveCount(3);
  await sim.call("load", { ...TEXTBOOK, algorithm: "ring" });
  await sim.press(NEXT);
  await expect(page.locator(".events li")).toHaveText([/4 suspects/]);
});

test("a wrong count is explained, and an open exercise exports only a blank", async ({ page, open }) => {
  const sim = await open("#exercise=1&level=1");
  await sim.press("Export");
  await expect(page.locator("dialog")).toContainText("the diagram is blank");
  await expect(page.getByLabel("Format").locator("option")).toHaveCount(2);
  await sim.press("Close");
  await sim.type("Your answer", "99");
  await expect(page.locator(".mark-sheet p")).toHaveText([/^Not quite/, /sent/]);
});

test("State gives a formula only to the run that is its case", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 6, detector: "ping" }, "panel=state&speed=5"));
  await sim.press(...Array(7).fill("Step"), "Crash the leader", "Play");
  await expect(sim.status).toHaveText("Leader: 5");
  await expect(page.locator(".panel")).not.toContainText("= 15");
});

test("an embedded check has a way back, and a locked one no way to change", async ({ page, host, script }) => {
  await host(`${script}<bully-sim page="check" locked style="height: 700px" scenario='{"processes": 3}'></bully-sim>`);
  const sim = lab(page);
  await expect(page.getByLabel("Processes")).toBeDisabled();
  await sim.press("Search", "Watch it break");
  const scenario = await sim.call("scenario");
  await sim.press("Step");
  await page.keyboard.press("Control+z");
  expect(await sim.call("scenario")).toEqual(scenario);
  await expect(page.locator(".tabs button")).toHaveText(["Space-time", "Rules", "Log", "State"]);
  await sim.press("Back to Check");
  await expect(page.locator(".results")).toContainText("Violated");
});

test("an embedded lesson that was left can be returned to", async ({ page, host, script }) => {
  await host(`${script}<bully-sim lesson="2" step="3"></bully-sim>`);
  await lab(page).press("Play freely", "Back to Lessons");
  await expect(page.locator(".lesson")).toContainText("3 of 7");
});

test("a small frame keeps an action task's timeline, and shows a check's verdicts", async ({ page, open }) => {
  await page.setViewportSize({ width: 640, height: 480 });
  const sim = await open("#level=2&exercise=4&embed");
  await sim.press("Judge my run", "Show a solution", "Judge my run");
  await expect(page.locator(".mark-sheet")).toContainText("One solution: ");
  expect((await page.getByRole("slider").boundingBox()).width).toBeGreaterThan(60);
  await open("#page=check&embed");
  await sim.press("Search");
  await expect(sim.button("Watch it break")).toBeInViewport();
});

test("on a phone, an element shows Play and its tabs", async ({ page, host, script }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await host(`${script}<bully-sim scenario='${JSON.stringify(TEXTBOOK)}'></bully-sim>`);
  for (const name of ["Play", "Log"]) await expect(lab(page).button(name)).toBeInViewport({ ratio: 1 });
});

test("the first screen offers the size and the lessons, and nothing wraps at 1024 × 768", async ({ page, open }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  const sim = await open();
  await sim.press("One process more");
  await expect(sim.status).toHaveText("Leader: 7");
  expect(await sim.get("playing")).toBe(true);
  await expect(page.locator("button.primary")).toHaveText(["Crash the leader"]);
  for (const panel of ["Pause", "Space-time", "Set-up"]) {
    await sim.press(panel);
    for (const row of ["header", ".legend", ".tabs", ".transport"]) {
      const boxes = await page.locator(`${row} > *`).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
      expect(Math.max(...boxes.map((it) => it.top)), `${row} with ${panel}`).toBeLessThan(Math.min(...boxes.map((it) => it.bottom)));
    }
  }
  await sim.press("Set-up", "New here? Take the lessons");
  await expect(page.locator(".card")).toHaveCount(8);
});

test("a browser that is too old is told which ones work", async ({ page, server, problems }) => {
  await page.addInitScript(() => (CSS.supports = () => false));
  await page.goto(server.site);
  await expect(page.getByRole("alert")).toContainText("Firefox 121, Safari 16.4");
  await expect.poll(() => problems.length).toBe(1);
  problems.length = 0;
});
