import { bully, downloaded, expect, fragment, test } from "./fixtures.js";

test("a counterexample plays and stops at the violation", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 2, rules: "wikipedia", detector: "ping" }, "page=check&speed=5"));
  await sim.press("Search");
  await expect(page.locator(".verdict")).toHaveText(["violated", "violated", "violated"]);
  await page.getByRole("button", { name: "Watch it break" }).nth(1).click();
  await expect.poll(() => sim.get("playing")).toBe(false);
  expect((await sim.call("report")).properties.agreement).toEqual({ verdict: "violated", at: await sim.get("time") });
  await expect(page.locator(".about")).toContainText("is broken");
});

test("a long search shows progress, can be cancelled, and is never called a proof", async ({ page, open }) => {
  const sim = await open(fragment({ processes: 7, network: { latency: [100, 300] } }, "page=check"));
  await sim.press("Search");
  await expect(page.getByText(/[1-9]\d+ states so far/)).toBeVisible();
  await sim.press("Cancel");
  await expect(page.locator(".verdict")).toHaveText(Array(3).fill("not checked"));
  await sim.type("Give up after", "1");
  await sim.press("Search");
  await expect(page.locator(".finding").last()).toContainText("This proves nothing");
});

test("an experiment gives the command's figures, and a point opens its run", async ({ page, open }) => {
  const sim = await open("#page=experiments");
  await sim.press("Bully against the rings");
  await expect(page.locator(".chart")).toContainText("Chang–Roberts");
  expect(String(await downloaded(page, () => sim.press("Download CSV")))).toBe(bully("sweep rings"));
  expect(String(await downloaded(page, () => sim.press("Download SVG")))).toBe(bully("sweep rings --format svg"));
  // The first series rises to its last point.
  const { x, y, width } = await page.locator(".chart path[stroke='#1A5FC4']").first().boundingBox();
  await page.mouse.click(x + width, y);
  await expect(sim.process(32)).toBeVisible();
});

test("the page makes the command's question bank", async ({ page, open }) => {
  const sim = await open("#page=practice");
  await sim.press("Make a question bank…");
  await sim.type("Questions", "200");
  await expect(page.getByLabel("The file as text")).toHaveValue(bully("exercises --count 200"));
});

test("a challenge is judged by the engine", async ({ page, open }) => {
  const sim = await open("#exercise=4&level=2&algorithm=chang-roberts");
  await sim.press("Judge my run");
  await expect(page.locator(".task")).toContainText("Exactly one fault is needed");
  await sim.press("Start again");
  await sim.process(3).click();
  await sim.press("Crash", "Judge my run");
  await expect(page.locator(".task")).toContainText("You did it");
});

test("a teacher's lesson can be embedded", async ({ page, host, script }) => {
  const steps = [{ scenario: { processes: 3, down: [3] }, say: "<b>Who</b> wins?", ask: { fact: "leader", choices: [1, 2] } }, { at: 1300, say: "{leader} did." }];
  await page.emulateMedia({ reducedMotion: "reduce" });
  await host(`${script}<bully-sim><script type="application/json">${JSON.stringify({ title: "Mine", steps })}</script></bully-sim>`);
  await expect(page.locator(".caption")).toHaveText("<b>Who</b> wins?");
  await page.locator(".choices button").first().click();
  await expect(page.locator(".words")).toHaveText("You predicted 1; it was 2.2 did.");
});
