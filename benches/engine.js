import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { notices, quantile, round, upTo, worstCase } from "./common.js";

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

const millions = (rate) => `${round(rate / 1e6)} M messages/s`;

export async function run({ visit, row }) {
  const inPage = async (measure, argument) => {
    const rates = [];
    for (let turn = 0; turn < 3; turn++) rates.push(await visit("#t=0", (tab) => tab.evaluate(measure, argument)));
    return quantile(rates, 0.5);
  };
  let plain;
  for (const count of [64, 2048, 512]) {
    plain = await inPage(rateOfRun, worstCase(count, { network: BASELINE_NETWORK }));
    const script = count > 512 ? 0 : await inPage(rateOfBaseline, [readFileSync("benches/baselines/bully.js", "utf8"), count]);
    const simpy = count > 512 ? 0 : Number(execFileSync(process.env.SIMPY_PYTHON, ["benches/baselines/bully_simpy.py", count]));
    const beside = [["bully.js", script], ["SimPy", simpy]].filter(([, rate]) => rate);
    row(`\`run()\`, ${count} processes`, millions(plain), beside.map(([name, rate]) => `${round(plain / rate)}× ${name} (${round(rate / 1e6)} M/s)`).join("; "));
  }
  const everyone = { processes: upTo(512).reverse(), leader: null, detector: "manual", events: notices(upTo(512)), network: BASELINE_NETWORK };
  const variations = {
    FIFO: worstCase(512, { network: { latency: [10, 50] } }),
    "5% loss": worstCase(512, { network: { ...BASELINE_NETWORK, loss: 0.05 } }),
    "a partition": worstCase(512, { network: BASELINE_NETWORK, events: [{ at: 0, do: "partition", groups: [upTo(256)] }, ...notices([1, 257])] }),
    "the ring, all starting": { ...everyone, algorithm: "ring" },
    "Chang–Roberts, all starting": { ...everyone, algorithm: "chang-roberts" },
  };
  for (const [name, scenario] of Object.entries(variations)) {
    const rate = await inPage(rateOfRun, scenario);
    row(`512 with ${name}`, millions(rate), `${round(plain / rate)}× the plain run's time per message`);
  }
}

export function checker({ row }) {
  for (const line of execFileSync("cargo", ["bench", "--quiet", "--bench", "checker"], { encoding: "utf8" }).trim().split("\n")) {
    const { processes, latency, ours: [states, seconds, megabytes], stateright } = JSON.parse(line);
    const beside = `${round(stateright[1] / seconds)}× Stateright's speed, in ${round(megabytes / stateright[2])} of its memory`;
    row(`${processes} processes, ${latency.join("–")} ms, ${states} states`, `${round(states / seconds / 1e6)} M states/s, ${round(megabytes)} MB`, beside);
  }
}
