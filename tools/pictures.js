// Retakes the pictures in docs/ from the release build.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { fragment, launchOptions, serve } from "../tests/browser/server.js";

const textbook = { processes: [0, 1, 2, 3, 4, 5, 6, 7], down: [7], detector: "manual", events: [{ at: 0, do: "notice", process: 4 }] };
const pictured = { processes: 6, down: [6], detector: "manual", events: [{ at: 0, do: "notice", process: 3 }] };

const server = await serve();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
await page.goto(server.site + fragment(pictured, "t=455&panel=diagram"));
await page.locator(".plot svg").waitFor();
await page.screenshot({ path: "docs/page.png" });
await browser.close();
server.close();

writeFileSync("docs/phases.svg", execFileSync("target/release/bully", ["export", "-", "--figure", "phases"], { input: JSON.stringify(textbook) }));
