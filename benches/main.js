// Prints every speed, size and memory figure beside its baseline. `./dev bench NAME...` runs only those groups.
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../tests/browser/server.js";
import * as engine from "./engine.js";
import * as page from "./page.js";
import * as tools from "./tools.js";

const groups = { ...engine, ...page, ...tools };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups);
const server = await serve();
const browser = await chromium.launch(launchOptions);

/** Opens a site in a new 1280 × 720 window, and gives it to `use`. */
async function visitAt(site, hash, use, prepare) {
  const tab = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await prepare?.(tab);
  await tab.goto(site + hash);
  // Looking for the lab takes a script of its own, which must not compete with the loading.
  await tab.waitForTimeout(500);
  await tab.locator(".lab").waitFor();
  await tab.evaluate(async () => Object.assign(window, { sim: document.querySelector("bully-sim"), run: (await import("./bully.js")).run }));
  return use(tab).finally(() => tab.close());
}

const visit = visitAt.bind(null, server.site);
// BASELINE names another checkout, already built, to measure in the same run.
const baseline = process.env.BASELINE && { folder: process.env.BASELINE, visit: visitAt.bind(null, `${server.origin}/baseline/`) };
if (baseline) server.routes.set("/baseline/", { folder: `${baseline.folder}/dist` });

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
for (const name of wanted) {
  console.log(`\n${name}\n`);
  row("What", "Measured", "Beside it");
  row("---", "---", "---");
  await groups[name]({ visit, row, baseline });
}
await browser.close();
server.close();
