// A reload, Back or a link loses nothing.
import { TEXTBOOK, expect, fragment, test } from "./fixtures.js";

test("a link opens on the same sentence, zoom and message", async ({ page, open }) => {
  const sim = await open("#t=0");
  await sim.press("Step", "Crash the leader", "Step");
  await expect(sim.narration).toContainText("1 got HEARTBEAT");
  await sim.press("Faults", /^HEARTBEAT from 6 to 3/, "Space-time", "Zoom in");
  const seen = () => page.locator(".narration, .about, .plot").allTextContents();
  const before = await seen();
  await sim.press("Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await expect.poll(seen).toEqual(before);
});

for (const isBlocked of [false, true]) {
  test(`lessons, the score and the language outlast a reload${isBlocked ? ", with storage blocked" : ""}`, async ({ page, open }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    if (isBlocked) await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("blocked") }));
    const sim = await open("#lesson=2&step=2");
    await page.locator(".choices button").first().click();
    const feedback = await page.locator(".words .good, .words .bad").textContent();
    await page.reload();
    await expect(page.locator(".words")).toContainText(feedback);

    await sim.press("Lessons");
    await page.locator(".card").first().click();
    while (!(await sim.button("Next lesson").isVisible())) await page.keyboard.press("PageDown");
    await sim.press("Practice");
    await sim.type("Your answer", "1");
    await sim.press("Next exercise");
    const question = await page.locator(".question").textContent();
    await expect(sim.button("Undo")).toHaveCount(0);
    await sim.press("Lessons");
    await page.reload();
    await expect(page.locator(".place")).toHaveText(["✓ Finished", "Resume at 3 of 7"]);
    await sim.press("Practice");
    await expect(page.locator(".task")).toContainText("1 of 1 right");
    await expect(page.locator(".question")).toHaveText(question);

    await page.locator("header select").selectOption("ru");
    await expect(page.locator("html")).toHaveAttribute("lang", "ru");
    await (isBlocked ? page.reload() : page.goto("about:blank").then(() => open()));
    await expect(page.locator("html")).toHaveAttribute("lang", "ru");
  });
}

test("if a language never arrives, English is shown, and says so", async ({ page, open }) => {
  await page.route("**/languages/*", () => {});
  const sim = await open(fragment(TEXTBOOK, "lang=ru"));
  await expect(page.getByRole("alert")).toHaveText("The text in Русский did not arrive, so this is shown in English.");
  await expect(sim.button("Play")).toBeVisible();
});

test("Remove takes the fault of its own row, even one whose time was just typed", async ({ page, open }) => {
  const crash = (process, at) => ({ at, do: "crash", process });
  const sim = await open(fragment({ processes: 6, events: [crash(6, 500), crash(2, 1000)] }, "panel=faults"));
  await page.getByLabel("At, ms").first().fill("2000");
  await sim.press("Remove: 6 crashes");
  expect((await sim.call("scenario")).events).toEqual([crash(2, 1000)]);
});

test("a second click on a row that is about to go removes nothing more", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 3, events: [1, 2].map((process) => ({ at: 500, do: "crash", process })) }, "panel=faults"));
  await sim.button("Remove: 2 crashes").evaluate((button) => [button.click(), button.click()]);
  await expect(page.locator(".script li > span")).toHaveText(["1 crashes"]);
});

test("an experiment's run does not replace one's own", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "t=250"));
  const own = await sim.call("scenario");
  await sim.press("Experiments", "Open that run", "Back to Experiments", "Simulate");
  expect([await sim.call("scenario"), await sim.get("time")]).toEqual([own, 250]);
  await sim.press("Experiments", "Open that run");
  await page.reload();
  await sim.press("Undo");
  expect(await sim.call("scenario")).toEqual(own);
});

test("every fault is listed, and can be moved or removed by itself after a reload", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "t=50&panel=faults"));
  await sim.press("ELECTION from 4 to 5", "Drop", "ELECTION from 4 to 6", /^Delay by/);
  await sim.process(0).click();
  await sim.press("Crash");
  await page.reload();
  const names = page.locator(".script li > span");
  await expect(names).toHaveText(["4 notices", "0 crashes", /from 4 to 5 is dropped/, /from 4 to 6 takes 300 ms/]);
  await sim.type("At, ms", "70");
  await sim.type("Takes, ms", "150");
  await sim.press(/^Remove: .* is dropped/);
  expect(await sim.call("scenario")).toMatchObject({
    events: [{ at: 50, do: "crash" }, { at: 70, do: "notice" }],
    messages: [{ to: 6, latency: 150 }],
  });
  expect(await sim.get("time")).toBe(50);
});
