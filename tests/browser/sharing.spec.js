import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { HOSTILE_TITLE, TEXTBOOK, bully, downloaded, expect, fragment, lab, test } from "./fixtures.js";

const seen = async (sim) => [await sim.call("scenario"), await sim.call("report"), await sim.get("time")];

test("a shared link and a reload both reopen the moment and the view", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK));
  await sim.press("Step", "Step", "Log");
  await sim.process(6).click();
  await sim.press("Crash");
  const before = await seen(sim);
  await page.reload();
  await expect(sim.button("Log")).toHaveAttribute("aria-expanded", "true");
  expect(await seen(sim)).toEqual(before);

  await sim.press("Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(link).toMatch(/#v1=[\w-]{50,200}&/);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(sim.process(6)).toHaveAttribute("aria-pressed", "true");
  expect(await seen(sim)).toEqual(before);
});

for (const visit of [["Practice"], ["Lessons"], ["Lessons", /One election/]]) {
  test(`a reload in ${visit.at(-1)} keeps the run that was set aside, and out of the link`, async ({ page, open }) => {
    const sim = await open(fragment(TEXTBOOK, "t=250"));
    const before = await seen(sim);
    await sim.press(...visit);
    const link = page.url();
    await page.reload();
    await sim.press("Simulate");
    await expect.poll(() => seen(sim)).toEqual(before);

    await page.goto("about:blank");
    await page.goto(link);
    await sim.press("Simulate");
    expect(await sim.call("scenario")).not.toEqual(before[0]);
  });
}

test("Back and Forward go through the pages and keep the run", async ({ page, open }) => {
  const sim = await open("");
  await sim.press("Crash the leader", "Pause");
  const scenario = await sim.call("scenario");
  await sim.press("Lessons", /One election/);
  await page.goBack();
  await expect(sim.button(/One election/)).toBeVisible();
  await page.goForward();
  await expect(page.locator(".lesson")).toBeVisible();
  await page.evaluate(() => history.go(-2));
  await expect(sim.button("Simulate")).toHaveAttribute("aria-current", "page");
  expect(await sim.call("scenario")).toEqual(scenario);
});

test("Back keeps later changes, their undo and the theme, and a reload there does too", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 5 }));
  const first = await sim.call("scenario");
  await sim.press("Practice", "Simulate", "Lessons", "Simulate", "Crash the leader");
  await page.locator("header button.icon").click();
  const changed = await sim.call("scenario");
  for (const name of ["Lessons", "Simulate"]) {
    await page.goBack();
    await expect(sim.button(name)).toHaveAttribute("aria-current", "page");
  }
  await expect(page.locator(".lab")).toHaveClass(/dark/);
  expect(await sim.call("scenario")).toEqual(changed);
  await sim.press("Undo");
  expect(await sim.call("scenario")).toEqual(first);
  await sim.press("Redo");

  await page.goBack();
  await expect(sim.button("Practice")).toHaveAttribute("aria-current", "page");
  await page.reload();
  await expect(sim.button("Practice")).toHaveAttribute("aria-current", "page");
  await page.goBack();
  await expect.poll(() => sim.call("scenario")).toEqual(changed);
});

test("Back from a link that was pasted returns to the run before it", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 5 }));
  await sim.press("Crash the leader");
  const own = await sim.call("scenario");
  await page.evaluate((hash) => (location.hash = hash), fragment(TEXTBOOK));
  await sim.process(7).waitFor();
  await page.goBack();
  await expect.poll(() => sim.call("scenario")).toEqual(own);

  await page.evaluate(() => (location.hash = "lesson=2"));
  await page.locator(".lesson").waitFor();
  await page.reload();
  await sim.press("Simulate");
  expect(await sim.call("scenario")).toEqual(own);
});

test("an element keeps its speed into and out of a lesson", async ({ page, host, script }) => {
  await host(`${script}<bully-sim lesson="1" speed="5"></bully-sim>`);
  await page.evaluate(() => window.ready);
  await lab(page).call("load", { processes: 3 });
  expect(await lab(page).get("speed")).toBe(5);
});

test("Back returns to a first visit that was left untouched", async ({ page, open }) => {
  const sim = await open("");
  await sim.press("Check");
  await page.goBack();
  await expect(sim.button("Crash the leader")).toBeVisible();
});

test("links from Experiments and Check hold their forms", async ({ page, open }) => {
  const sim = await open("#page=experiments");
  const reopen = async () => {
    await sim.press("Share");
    const link = await page.getByLabel("Link", { exact: true }).inputValue();
    await page.goto("about:blank");
    await page.goto(link);
  };
  await sim.press("The message storm");
  await reopen();
  await expect(sim.button("The message storm")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".chart svg")).toContainText("announce at once");

  await sim.press("Check");
  await page.getByLabel("Most faults").fill("1");
  await page.getByLabel("lost messages").check();
  await reopen();
  await expect(page.getByLabel("Most faults")).toHaveValue("1");
  await expect(page.getByLabel("lost messages")).toBeChecked();
});

test("a damaged link says so and keeps the run", async ({ page, open }) => {
  const sim = await open(fragment(TEXTBOOK, "t=250"));
  await page.evaluate(() => (location.hash = "v1=eJyrVipLLS"));
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  expect(await sim.get("time")).toBe(250);
});

for (const kind of ["iframe", "element"]) {
  test(`the ${kind} snippet shows the moment, with its options`, async ({ page, open, host }) => {
    const sim = await open(fragment({ ...TEXTBOOK, title: HOSTILE_TITLE }, "t=250"));
    await sim.press("Share");
    await page.getByLabel("Embed as").selectOption(kind);
    await page.locator("dialog").getByLabel("Theme").selectOption("dark");
    await page.getByLabel("Locked").check();
    await expect(page.locator(".embed-preview .lab")).toHaveClass(/dark/);
    await host(await page.getByLabel("HTML snippet").inputValue());
    const embed = lab(kind === "iframe" ? page.frameLocator("iframe") : page);
    await expect(embed.element.locator(".about b")).toHaveText(HOSTILE_TITLE);
    await expect(embed.element.locator(".dark .tabs button")).toHaveText(["Space-time", "Rules", "Log"]);
    await expect(embed.button("Crash the leader")).toHaveCount(0);
    expect(await embed.get("time")).toBe(250);
  });
}

test("the page downloads itself as one file, and so does that file", async ({ page, open }) => {
  const sim = await open(fragment({ ...TEXTBOOK, title: HOSTILE_TITLE }, "t=250"));
  for (const time of [300, 400]) {
    await sim.press("Next moment that matters", "Share");
    const file = test.info().outputPath(`${time}.html`);
    writeFileSync(file, await downloaded(page, () => sim.press("Download as one file")));
    await page.goto(pathToFileURL(file).href);
    await expect(page.locator(".about b")).toHaveText(HOSTILE_TITLE);
    expect(await sim.get("time")).toBe(time);
  }
});

test("Back in a saved file returns to the lesson that it was saved at", async ({ page, open }) => {
  const sim = await open("#lesson=2&step=2");
  await sim.press("Share");
  const file = test.info().outputPath("lesson.html");
  writeFileSync(file, await downloaded(page, () => sim.press("Download as one file")));
  await page.goto(pathToFileURL(file).href);
  await sim.press("Check");
  await page.goBack();
  await expect.poll(() => sim.call("link")).toBe("lesson=2&step=2");
});

test("the page and the command export the same bytes", async ({ page, open }) => {
  const scenario = { ...TEXTBOOK, title: HOSTILE_TITLE, detector: "ping", network: { latency: [70, 130] } };
  const sim = await open(fragment(scenario, "t=450"));
  await sim.press("Export");
  const pictures = ["svg", "tikz"].flatMap((format) => ["space-time", "topology", "phases"].map((figure) => [format, figure]));
  for (const [format, figure] of [["mermaid"], ["shiviz"], ["csv"], ...pictures]) {
    await page.getByLabel("Format").selectOption(format);
    if (figure) await page.getByRole("combobox", { name: "Figure" }).selectOption(figure);
    const expected = bully(`export - --format ${format} --figure ${figure ?? "phases"} --to 450`, scenario);
    await expect(page.getByLabel("The file as text")).toHaveValue(expected);
    expect(String(await downloaded(page, () => sim.press("Download")))).toBe(expected);
  }
  const png = await downloaded(page, () => sim.press("Download PNG"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 3 * 690]);
  await sim.type("To, ms", "9000000");
  await page.getByRole("combobox", { name: "Figure" }).selectOption("space-time");
  await expect(page.getByRole("alert")).toContainText("Choose a shorter time window");
});
