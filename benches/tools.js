// Each tool through the page and through the command, at its usual size and at ten times that.
import { execFileSync } from "node:child_process";
import { fragment } from "../tests/browser/server.js";
import { milliseconds, notices, round } from "./common.js";

const command = (args, scenario) =>
  milliseconds(() => {
    try {
      execFileSync("target/release/bully", args.split(" "), { input: JSON.stringify(scenario), maxBuffer: 1 << 30 });
    } catch (failure) {
      if (failure.status !== 1) throw failure;
    }
  });

/** Runs in the page: uses a control, waits for `awaited`, and returns the time taken and the longest gap between frames. */
async function timed([name, value, awaited]) {
  const root = window.sim.shadowRoot;
  const control = [...root.querySelectorAll("button, label")].find((it) => it.textContent.startsWith(name));
  const started = performance.now();
  if (value === undefined) control.click();
  else Object.assign(control.lastChild, { value }).dispatchEvent(new Event("change", { bubbles: true }));
  let [last, longest] = [started, 0];
  do {
    await new Promise(requestAnimationFrame);
    [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
  } while (!root.querySelector(awaited));
  return [last - started, longest];
}

export async function tools({ visit, row }) {
  /** Takes each step in turn, and times the last. */
  const inPage = (hash, ...steps) =>
    visit(hash, async (tab) => {
      let result;
      for (const step of steps) result = await tab.evaluate(timed, step);
      return `${round(result[0])} ms (longest frame ${round(result[1])} ms)`;
    });
  const file = "dialog .results textarea";
  for (const format of ["svg", "tikz", "mermaid", "shiviz", "csv"]) {
    for (const until of [3_000, 30_000]) {
      const scenario = { processes: 8, down: [8], events: notices([1]), until };
      const page = await inPage(fragment(scenario, `t=${until}`), ["Export", undefined, file], ...(format === "svg" ? [] : [["Format", format, file]]));
      row(`Export ${format}, ${until / 1000} s of 8 processes`, page, `command ${await command(`export - --format ${format} --to ${until}`, scenario)} ms`);
    }
  }
  for (const count of [200, 2_000]) {
    const scenario = { processes: 8, events: Array.from({ length: count }, (_, index) => ({ at: 97 * index, do: "notice", process: 1 + (index % 7) })) };
    row(`Share link and preview, ${count} events`, await inPage(fragment(scenario), ["Share", undefined, ".embed-preview"]), "");
    for (const format of ["gift", "latex"]) {
      const page = await inPage("#page=practice", ["Make a", undefined, file], ["Format", format, file], ["Questions", count, file]);
      row(`${count} questions as ${format}`, page, `command ${await command(`exercises --count ${count} --format ${format}`)} ms`);
    }
  }
  for (const scenario of [{ processes: 4 }, { processes: 40 }, { processes: 4, network: { latency: [100, 150] } }]) {
    const page = await inPage(fragment(scenario, "page=check"), ["Search", undefined, ".results button"]);
    row(`Check, 2 faults, ${scenario.processes} processes, latency ${scenario.network?.latency.join("–") ?? 100}`, page, `command ${await command("check -", scenario)} ms`);
  }
  for (const seeds of [20, 200]) {
    const drawn = ".chart svg";
    const setUp = [["Values", "2-128", drawn], ["Seeds", seeds, drawn], ["strongest down, second", undefined, drawn]];
    const page = await inPage("#page=experiments", ...setUp, ["Run the", undefined, `.results:not(.stale) ${drawn}`]);
    row(`Worst-case sweep, N = 2 to 128, ${seeds} seeds`, page, `command ${await command(`sweep --values 2-128 --seeds ${seeds}`)} ms`);
  }
}
