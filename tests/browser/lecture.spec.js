// What a lecturer does at the projector, by clicking. Each test leaves a screenshot to look at.
import { TEXTBOOK, bully, downloaded, expect, fragment, notice, test } from "./fixtures.js";

const NEXT = "Next moment that matters";

test.afterEach(({ page }, { outputDir }) => page.screenshot({ path: `${outputDir}/end.png` }));

async function setUp(page, sim, processes, down, detector = "manual") {
  await sim.press("Set-up");
  await sim.type("Processes", processes);
  await sim.type("Down at first", down);
  await page.getByLabel("Failure detector").selectOption(detector);
}

async function act(sim, id, action) {
  await sim.process(id).click();
  await sim.press(action, "Deselect");
}

test("crash the leader, see the successor, recover it, see it take over", async ({ page, open }) => {
  const sim = await open();
  await expect(sim.status).toHaveText("Leader: 6");
  await page.getByLabel("Speed").selectOption("10×");
  await sim.press("Crash the leader");
  await expect(sim.process(6)).toHaveAccessibleName("Process 6, down");
  await expect(sim.status).toHaveText("Leader: 5");
  await sim.process(6).click();
  await sim.press("Recover");
  await expect(sim.status).toHaveText("Leader: 6");
  await expect(sim.process(5)).toHaveAccessibleName("Process 5, follower, follows 6");
});

test("at 1280 × 720 nothing scrolls, and ids and narration are at least 20 px", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "t=150&panel=diagram&select=4"));
  const size = (text) => text.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  expect(await size(sim.narration)).toBeGreaterThanOrEqual(20);
  expect(await size(page.locator(".stage text", { hasText: /^4$/ }))).toBeGreaterThanOrEqual(20);
  for (const box of ["html", ".body"]) expect(await page.locator(box).evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
  await expect(page.locator(".about")).toContainText("Stronger processes that it knows: 5, 6, 7");
});

test("the textbook figure", async ({ page, open }) => {
  const sim = await open();
  await setUp(page, sim, "0 1,2; 3 4 5 6 7", "7");
  await act(sim, 4, "Make it notice");
  await sim.press("Rules", NEXT, NEXT, NEXT, NEXT);
  await expect(page.locator(".rule[aria-current]")).toContainText("No OK in time: Win.");
  await expect(sim.narration).toHaveText("6 got no OK in time, so it announces that it is the leader.");
  await sim.press(NEXT, "Space-time");
  expect(await sim.call("report")).toMatchObject({ leader: 6, settled_at: 500, sent: { election: 6, ok: 3, coordinator: 7 } });
});

test("the would-be leader crashes after its OK", async ({ page, open }) => {
  const sim = await open();
  await setUp(page, sim, "4", "4");
  await sim.press("Make 1 notice", NEXT, NEXT);
  await act(sim, 3, "Crash");
  await page.getByLabel("Speed").selectOption("10×");
  await sim.press("Space-time", "Play");
  await expect(sim.status).toHaveText("Leader: 2");
  await sim.press("Pause", "Zoom out");
  expect(await sim.call("report")).toMatchObject({ settled_at: 1300, max_leaders: 1 });
});

test("split brain, and healing", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 5 }, "speed=2"));
  await sim.press("Faults");
  await page.getByLabel("Groups").fill("1, 2 | 3 4 5");
  await sim.press("Split", "Play");
  await expect(sim.status).toHaveText("2 leaders: 2, 5");
  await sim.press("Heal");
  await expect(sim.status).toHaveText("Leader: 5");
  await sim.press("State", "Show me");
  await expect(page.locator(".about")).toContainText("These all act as leader at the same time: 2, 5.");
  await sim.press("Space-time");
});

test("a timeout too short", async ({ page, open }) => {
  const sim = await open();
  await setUp(page, sim, "4", "4");
  await sim.type(/^Answer$/, "150");
  await expect(page.locator(".panel .warning")).toContainText("must exceed a round trip, 200 ms");
  await sim.press("Make 1 notice", NEXT, NEXT, NEXT, NEXT);
  await expect(sim.status).toHaveText("3 leaders: 1, 2, 3");
});

test("drop an OK, then rewind and let it through", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 3, down: [3], detector: "manual", events: [notice(1)] }, "t=150"));
  const clickOk = async () => {
    const { x, y, width, height } = await page.locator(".stage text", { hasText: /^OK$/ }).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  };
  await clickOk();
  await sim.press("Drop", NEXT, NEXT, NEXT);
  await expect(sim.status).toHaveText("2 leaders: 1, 2");
  await page.getByRole("slider").fill("150");
  await clickOk();
  await sim.press("Let it through", "Why was it sent?");
  await expect(page.locator(".causes li")).toHaveText([/1 suspects/, /2 got ELECTION from 1/]);
  await sim.press(NEXT, NEXT, NEXT, "Space-time");
  expect(await sim.call("report")).toMatchObject({ leader: 2, max_leaders: 1 });
  await sim.press("Undo");
  expect((await sim.call("scenario")).messages).toEqual([{ kind: "ok", from: 2, to: 1, drop: true }]);
});

test("a ring beside Bully, and a stalled Chang–Roberts", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "t=3000"));
  await sim.press("Compare");
  await page.getByRole("combobox", { name: "Compare with" }).selectOption("ring");
  await expect(page.locator("figcaption")).toHaveText([/Leader: 6, since 500 ms.*Cost: 16 messages/, /Leader: 6.*Cost: 16 messages.*ACK 14/]);
  await sim.press("Set-up");
  await page.getByLabel("Algorithm").selectOption("chang-roberts");
  await sim.press("Set-up", NEXT, NEXT, NEXT, NEXT);
  await expect(sim.narration).toContainText("Chang–Roberts tolerates no failure");
});

test("the diagram seeks, and the log filters", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "t=600&panel=diagram"));
  const tick = await page.locator(".plot text", { hasText: /^300$/ }).boundingBox();
  await page.mouse.click(tick.x + tick.width / 2, tick.y - 60);
  await expect.poll(async () => Math.abs((await sim.get("time")) - 300)).toBeLessThan(5);
  await sim.press("Log");
  await page.getByLabel("Show").first().selectOption("losses");
  await sim.type("Only for process", "5");
  await expect(page.locator(".events li")).toHaveText(["200 msThe ELECTION from 5 to 7 is lost, because 7 is down."]);
});

test("keys and a presenter's remote", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK));
  for (const [key, time, steps] of [["ArrowRight", 0, 1], ["ArrowRight", 100, 2], ["PageDown", 100, 4], ["PageDown", 200, 9], ["ArrowLeft", 200, 8], ["PageUp", 100, 4], ["Home", 0, 0]]) {
    await page.keyboard.press(key);
    expect([await sim.get("time"), await sim.get("steps")], key).toEqual([time, steps]);
  }
  await sim.press("Rules");
  await page.keyboard.press("Space");
  expect(await sim.get("playing")).toBe(true);
  await expect(sim.button("Rules")).toHaveAttribute("aria-expanded", "true");
});

test("files open and save, and a bad one or a bad field loses nothing", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 3 }, "panel=setup"));
  const pick = (text) => page.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await pick(`\ufeff${JSON.stringify(TEXTBOOK, null, 1).replaceAll("\n", "\r\n")}`);
  await sim.process(7).waitFor();
  await sim.press(NEXT, NEXT);
  const before = await sim.call("link");
  await pick('{"processes": 4,}');
  await expect(page.getByRole("alert")).toContainText("trailing comma");
  await sim.type("Latency", "130-70");
  await expect(page.getByRole("alert")).toContainText("Latency, ms, or a range: found [130,70]");
  expect(await sim.call("link")).toBe(before);
  const saved = JSON.parse(await downloaded(page, () => sim.press("Save the scenario")));
  expect(bully("run - --json", saved)).toBe(bully("run - --json", TEXTBOOK));
});

test("a refused script stays marked until it is applied, and dropped faults are mentioned", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "panel=setup"));
  const events = page.getByRole("textbox", { name: /^Events/ });
  const script = '[{"at":900,"do":"crash","process":9}]';
  await events.fill(script);
  await events.blur();
  await page.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from("{") });
  await expect(page.getByRole("alert")).toContainText("ends too early");
  await sim.press("Lessons", "Simulate", "Set-up");
  await sim.type("Processes", "9");
  await expect(events).toHaveValue(script);
  await expect(events).toHaveAccessibleName(/Not applied/);
  await events.fill(`${script} `);
  await events.blur();
  await expect(events).toHaveAccessibleName("Events");
  expect((await sim.call("scenario")).events).toEqual(JSON.parse(script));

  await sim.type("Processes", "3");
  await expect(page.getByRole("alert")).toContainText("named a removed process");
});
