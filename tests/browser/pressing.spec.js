// One press does its work, and only its work.
import { TEXTBOOK, bully, downloaded, expect, fragment, test } from "./fixtures.js";

/** Replaces a field's text by keys alone, and leaves the focus in it. */
async function retype(page, label, text) {
  await page.getByLabel(label).first().click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
}

test("Run takes what was just typed, and a chart of other settings is marked", async ({ page, open }) => {
  const sim = await open("#page=experiments");
  await expect(page.locator(".chart")).toContainText("30");
  await retype(page, "Values", "3-9");
  await sim.button("Run the experiment").click({ delay: 80 });
  await expect(page.getByRole("combobox", { name: "Value", exact: true }).locator("option")).toHaveText(["3", "4", "5", "6", "7", "8", "9"]);
  await expect(page.locator(".stale-note")).toHaveCount(0);
  await sim.type("Seeds", "3");
  await expect(page.locator(".stale-note")).toContainText("earlier settings");
});

test("a button does not act on the old value of a field that was refused", async ({ page, open }) => {
  const sim = await open("#page=check");
  await retype(page, "Most faults", "many");
  await sim.press("Search");
  await expect(page.getByRole("alert")).toContainText("Most faults: found");
  await expect(page.getByLabel("Most faults")).toBeFocused();
  await expect(page.locator(".verdict")).toHaveText(Array(3).fill("not checked"));
});

test("Download takes what was just typed, and names its file", async ({ page, open }) => {
  const scenario = { ...TEXTBOOK, title: "Week 3: Bully/ring" };
  const sim = await open(fragment(scenario, "t=600"));
  await sim.press("Export");
  await page.locator("img.preview").waitFor();
  await retype(page, "To, ms", "300");
  const named = page.waitForEvent("download");
  expect(String(await downloaded(page, () => sim.press("Download")))).toBe(bully("export - --format svg --to 300", scenario));
  expect((await named).suggestedFilename()).toBe("week-3-bully-ring-space-time.svg");

  await sim.press("Close", "Practice", "Make a question bank…");
  await retype(page, "Questions", "7");
  expect(String(await downloaded(page, () => sim.press("Download")))).toBe(bully("exercises --count 7"));
});

test("a double click takes one step, and hits nothing that took its button's place", async ({ page, open }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const sim = await open("#lesson=1");
  await page.locator(".onward").dblclick();
  await expect(page.locator(".lesson")).toContainText(" 2 of ");
  await sim.press("Simulate");
  await sim.process(3).click();
  await sim.button("Crash").dblclick();
  expect((await sim.call("scenario")).events).toEqual([{ at: 0, do: "crash", process: 3 }]);
  const steps = await sim.get("steps");
  await sim.button("Step").dblclick();
  expect(await sim.get("steps")).toBe(steps + 2);
});

test("the focus stays near a control that goes away", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "select=3"));
  for (const name of ["Deselect", "Bring back 7"]) {
    await sim.button(name).focus();
    await page.keyboard.press("Enter");
    await expect(sim.button(name)).toHaveCount(0);
    await expect(page.locator(".dock :focus")).toHaveCount(1);
  }
  await sim.button("Share").focus();
  await page.keyboard.press("Enter");
  await page.locator("dialog").waitFor();
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);
  await expect(sim.button("Share")).toBeFocused();
});

test("Enter applies a field in Faults, and a remote steps past a list", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "panel=faults"));
  await sim.type("Groups", "0-3 | 4-7");
  await expect(page.locator(".panel")).toContainText("Split into");
  await page.getByLabel("Speed").focus();
  const speed = await sim.get("speed");
  await page.keyboard.press("PageDown");
  await page.keyboard.press("PageDown");
  expect([await sim.get("time"), await sim.get("speed")]).toEqual([100, speed]);
});

test("a verdict goes when what it judged has changed", async ({ page, open }) => {
  const sim = await open("#exercise=4&level=2&algorithm=chang-roberts");
  await sim.press("Judge my run");
  await expect(page.locator(".mark-sheet")).toContainText("Exactly one fault is needed");
  await sim.process(3).click();
  await sim.press("Crash");
  await expect(page.locator(".mark-sheet")).toBeEmpty();

  await sim.press("Check");
  await sim.type("Processes", "3");
  await sim.press("Search");
  await expect(page.locator(".results")).toContainText("Holds within");
  await sim.type("Most faults", "1");
  await expect(page.locator(".verdict")).toHaveText(Array(3).fill("not checked"));
});
