import { expect, test } from "./fixtures.js";

/** Runs in the page, because 10,000 round trips to it would take too long. Returns the views that it saw. */
async function monkey([seed, actions]) {
  const draw = (count) => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) && Math.floor((seed / 2 ** 32) * count);
  const pick = (items) => items[draw(items.length)];
  const KEYS = [" ", "ArrowRight", "ArrowRight", "ArrowLeft", "PageDown", "PageDown", "PageUp", "Home", "Escape", "z", "y"];
  const TEXTS = ["", "0", "1", "2", "3", "5", "7", "12", "70", "150", "2-6", "1, 2 | 3", "4 2 9", "0.2", "null", "-1", "ü", "[", "[]", "99999999999"];
  const sim = document.querySelector("bully-sim");
  const fire = (target, Kind, name, more) => target.dispatchEvent(new Kind(name, { bubbles: true, composed: true, cancelable: true, ...more }));
  const visited = new Set();
  for (let action = 0; action < actions; action++) {
    const scope = sim.shadowRoot.querySelector("dialog") ?? sim.shadowRoot;
    // The header is small, so without this most clicks would only change the page.
    const controls = [...scope.querySelectorAll("button, select, input:not([type=file]), textarea:not([readonly]), .surface")];
    const target = pick(controls.filter((it) => !it.closest("header") || draw(5) === 0)) ?? controls[0];
    const { x, y, width, height } = target.getBoundingClientRect();
    if (draw(40) === 0) {
      sim.style.cssText = `width: ${draw(1300)}px; height: ${draw(800)}px`;
    } else if (draw(5) === 0) {
      const key = pick(KEYS);
      fire(document.body, KeyboardEvent, "keydown", { key, code: `Key${key.toUpperCase()}`, ctrlKey: /[yz]/.test(key), shiftKey: draw(4) === 0 });
    } else if (target.matches("select, textarea, input:not([type=checkbox])")) {
      target.value = target.options ? pick([...target.options]).value : target.type === "range" ? draw(Number(target.max)) : pick(TEXTS);
      for (const name of ["input", "change"]) fire(target, Event, name);
    } else {
      fire(target, MouseEvent, "click", { clientX: x + draw(width), clientY: y + draw(height) });
    }
    await (action % 10 === 0 ? new Promise(requestAnimationFrame) : scheduler.yield());
    for (const view of sim.shadowRoot.querySelectorAll(".panel, .strip, dialog, .lesson, .task, .chart, .cards, .columns")) visited.add(view.dataset.panel ?? (view.className || view.localName));
  }
  return [...visited];
}

test("10,000 random clicks, keys and resizes leave a scenario that replays what is on screen", async ({ page, open }) => {
  test.setTimeout(600_000);
  await page.addInitScript(() => (HTMLAnchorElement.prototype.click = () => {}));
  const sim = await open();
  const visited = new Set();
  for (let seed = 1; seed <= 20; seed++) {
    for (const view of await page.evaluate(monkey, [seed, 500])) visited.add(view);
    const [onScreen, replayed] = await sim.element.evaluate((sim) => {
      sim.pause();
      const fresh = document.createElement("bully-sim");
      fresh.load(sim.scenario());
      fresh.seek(sim.time);
      const withinMillisecond = fresh.steps !== sim.steps;
      while (fresh.steps > sim.steps) fresh.back();
      return [sim, fresh].map((it) => [it.steps, { ...it.report(), properties: withinMillisecond || it.report().properties }]);
    });
    expect(replayed, `after seed ${seed}`).toEqual(onScreen);
  }
  const views = ["diagram", "rules", "log", "state", "faults", "row strip", "setup", "dialog", "lesson", "task stack", "chart", "cards", "columns"];
  expect([...visited]).toEqual(expect.arrayContaining(views));
});
