import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { notices, round, upTo, worstCase } from "./common.js";

const BASELINE_NETWORK = { latency: [10, 50], fifo: false };

/** Runs in the page: messages a second over 1.5 s, after one run to warm up, as the baselines do. */
function rateOfRun(scenario) {
  const sent = () => Object.values(window.run(scenario).sent).reduce((sum, count) => sum + count);
  sent();
  let messages = 0;
  const begun = performance.now();
  while (performance.now() - begun < 1500) messages += sent();
  return (1000 * messages) / (performance.now() - begun);
}

/** Runs in the page: the baseline's own script, unchanged. */
function rateOfBaseline([source, count]) {
  let rate;
  new Function("process", "console", source)({ argv: [0, 0, count] }, { log: (printed) => (rate = printed) });
  return rate;
}

/** Runs in the page: each build's median rate over 200 turns, which are short so that both meet the same neighbours. */
async function ratesOfBothBuilds(scenario) {
  const baseline = await import("/baseline/bully.js");
  await baseline.default();
  const rate = (run) => {
    const begun = performance.now();
    let messages = 0;
    while (performance.now() - begun < 20) messages += Object.values(run(scenario).sent).reduce((sum, count) => sum + count);
    return (1000 * messages) / (performance.now() - begun);
  };
  const turns = Array.from({ length: 200 }, () => [window.run, baseline.run].map(rate));
  return [0, 1].map((build) => turns.map((turn) => turn[build]).toSorted((a, b) => a - b)[100]);
}

const millions = (rate) => `${round(rate / 1e6)} M messages/s`;

/** Takes turns, so that a busy spell on the machine slows all alike, and returns each one's best rate. */
async function bestOfTurns(measures) {
  const best = measures.map(() => 0);
  for (let turn = 0; turn < 5; turn++) {
    for (const [index, measure] of measures.entries()) best[index] = Math.max(best[index], await measure());
  }
  return best;
}

export async function run({ visit, row, baseline }) {
  const inPage = (measure, argument) => () => visit("#t=0", (tab) => tab.evaluate(measure, argument));
  const plainRun = (count) => inPage(rateOfRun, worstCase(count, { network: BASELINE_NETWORK }));
  for (const count of baseline ? [64, 512] : []) {
    const [ours, theirs] = await inPage(ratesOfBothBuilds, worstCase(count, { network: BASELINE_NETWORK }))();
    row(`\`run()\`, ${count} processes, in turns`, millions(ours), `${round(ours / theirs)}× the baseline build (${millions(theirs)})`);
  }
  for (const count of [64, 512]) {
    const [ours, ...theirs] = await bestOfTurns([
      plainRun(count),
      inPage(rateOfBaseline, [readFileSync("benches/baselines/bully.js", "utf8"), count]),
      () => Number(execFileSync(process.env.SIMPY_PYTHON, ["benches/baselines/bully_simpy.py", count])),
    ]);
    const beside = ["bully.js", "SimPy"].map((name, index) => `${round(ours / theirs[index])}× ${name} (${round(theirs[index] / 1e6)} M/s)`);
    row(`\`run()\`, ${count} processes`, millions(ours), beside.join("; "));
  }
  const everyone = { processes: upTo(512).reverse(), leader: null, detector: "manual", events: notices(upTo(512)), network: BASELINE_NETWORK };
  const variations = {
    "2048 processes": worstCase(2048, { network: BASELINE_NETWORK }),
    "512 with FIFO": worstCase(512, { network: { latency: [10, 50] } }),
    "512 with 5% loss": worstCase(512, { network: { ...BASELINE_NETWORK, loss: 0.05 } }),
    "512 with a partition": worstCase(512, { network: BASELINE_NETWORK, events: [{ at: 0, do: "partition", groups: [upTo(256)] }, ...notices([1, 257])] }),
    "512 on the ring, all starting": { ...everyone, algorithm: "ring" },
    "512 with Chang–Roberts, all starting": { ...everyone, algorithm: "chang-roberts" },
  };
  const [plain, ...rates] = await bestOfTurns([plainRun(512), ...Object.values(variations).map((scenario) => inPage(rateOfRun, scenario))]);
  for (const [index, name] of Object.keys(variations).entries()) {
    row(name, millions(rates[index]), `${round(plain / rates[index])}× the time per message of the plain run at 512`);
  }
}

export function checker({ row, baseline }) {
  const measure = (cwd) => execFileSync("cargo", ["bench", "--quiet", "--bench", "checker"], { cwd, encoding: "utf8" }).trim().split("\n");
  for (const line of baseline ? measure(baseline.folder) : []) {
    const { processes, latency, ours: [states, seconds, megabytes] } = JSON.parse(line);
    row(`Baseline build: ${processes} processes, ${latency.join("–")} ms, ${states} states`, `${round(states / seconds / 1e6)} M states/s, ${round(megabytes)} MB`, "");
  }
  for (const line of measure(".")) {
    const { processes, latency, ours: [states, seconds, megabytes], stateright } = JSON.parse(line);
    const beside = `${round(stateright[1] / seconds)}× Stateright's speed, in ${round(megabytes / stateright[2])} of its memory`;
    row(`${processes} processes, ${latency.join("–")} ms, ${states} states`, `${round(states / seconds / 1e6)} M states/s, ${round(megabytes)} MB`, beside);
  }
}
