import axe from "axe-core";
import { TEXTBOOK, expect, fragment, test } from "./fixtures.js";

const SPLIT = { processes: 5, timing: { answer: 150 }, events: [{ at: 0, do: "partition", groups: [[1, 2]] }] };
const VIEWS = [
  ...["diagram", "rules", "log", "state", "faults", "compare", "setup"].map((panel) => [fragment(SPLIT, `t=1250&panel=${panel}`)]),
  [fragment(TEXTBOOK, "t=150&select=5&compare=ring")],
  [fragment({ processes: 64 })],
  ["#v1=damaged"],
  ["#page=lessons"],
  ["#lesson=2&step=2"],
  ["#page=practice", "Make a question bank…", "textarea"],
  ["#exercise=4&level=3", "Judge my run"],
  ["#page=experiments", null, "details"],
  ["#page=check", "Search", ".finding button"],
  [fragment(TEXTBOOK, "t=150"), "Share", ".embed-preview .process"],
  [fragment(TEXTBOOK, "t=150"), "Export", "img"],
];

for (const [colorScheme, width, height] of [["light", 1280, 720], ["dark", 1280, 720], ["light", 390, 844]]) {
  test(`axe finds nothing on any view: ${colorScheme}, ${width} px`, async ({ page, open }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    for (const [hash, button, awaited] of VIEWS) {
      await page.goto("about:blank");
      const sim = await open(hash);
      if (button) await sim.press(button);
      if (awaited) await page.locator(awaited).first().waitFor();
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } } }));
      expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), decodeURIComponent(hash)).toEqual([]);
      expect.soft(await page.locator(".body").first().evaluate((it) => it.scrollWidth - it.clientWidth), hash).toBe(0);
    }
  });
}

async function tabTo(page, control) {
  for (let presses = 0; presses < 60 && !(await control.evaluate((it) => it.matches(":focus"))); presses++) await page.keyboard.press("Tab");
  await expect(control).toBeFocused();
}

test("a lesson and an exercise can be finished by keyboard alone", async ({ page, open }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const sim = await open();
  expect(await sim.get("playing"), "reduced motion must not autoplay").toBe(false);
  for (const name of ["Lessons", /One election/]) {
    await tabTo(page, sim.button(name));
    await page.keyboard.press("Enter");
  }
  for (let step = 1; step < 7; step++) {
    await expect(page.locator(".lesson")).toContainText(`${step} of 7`);
    await expect(page.locator(".choices button, .onward").first()).toBeFocused();
    await page.keyboard.press("Enter");
  }
  await expect(page.locator(".caption")).toContainText("Everyone follows 4");

  await tabTo(page, sim.button("Practice"));
  await page.keyboard.press("Space");
  await tabTo(page, page.getByLabel("Your answer"));
  await page.keyboard.type(" 1 \n");
  await expect(page.locator(".task [role=status]")).toHaveText("Right: 1.");
  await expect(sim.button("Next exercise")).toBeFocused();
});

test("a screen reader is told each step, but is not flooded while playing", async ({ page, open }) => {
  const sim = await open(fragment({ ...TEXTBOOK, detector: "heartbeat" }, "speed=1"));
  const told = page.locator(".dock [role=status]");
  await sim.press("Step");
  await expect(told).toHaveText("4 suspects that leader 7 has failed, so it starts an election. No leader yet");
  await sim.press("Play");
  await told.evaluate((it) => new MutationObserver(() => (window.changes = (window.changes ?? 0) + 1)).observe(it, { subtree: true, characterData: true }));
  await expect(sim.status).toHaveText("Leader: 6");
  expect(await page.evaluate(() => window.changes ?? 0)).toBeLessThan(2);
});

for (const [locale, word] of [["pt-BR", "ELEIÇÃO"], ["ru-RU", "ВЫБОРЫ"], ["de-DE", "ELECTION"]]) {
  test.describe(() => {
    test.use({ locale });
    test(`the page follows a browser set to ${locale}, and can be switched`, async ({ page, open }) => {
      await open(fragment(TEXTBOOK, "t=50"));
      await expect(page.locator(".stage")).toContainText(word);
      await page.locator("header select").selectOption("ru");
      await expect(page.locator("html")).toHaveAttribute("lang", "ru");
      await expect(page.locator(".stage")).toContainText("ВЫБОРЫ");
    });
  });
}
