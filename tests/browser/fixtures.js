import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { fragment, serve } from "./server.js";

export { expect, fragment };

export const notice = (process, at = 0) => ({ at, do: "notice", process });
export const TEXTBOOK = { processes: [0, 1, 2, 3, 4, 5, 6, 7], down: [7], detector: "manual", events: [notice(4)] };
export const HOSTILE_TITLE = `=1+1 </script><img src=x onerror="alert(1)"> 'a' & \\input{x} $_^%#;~ Выборы ação 選挙`;

export const cases = (name) => JSON.parse(readFileSync(`tests/cases/${name}.json`, "utf8"));

/** What the command prints. */
export const bully = (args, scenario) =>
  execFileSync("target/release/bully", args.split(" "), { input: JSON.stringify(scenario), encoding: "utf8", maxBuffer: 1 << 28 });

/** One `<bully-sim>` in a page or a frame, as a user sees it. */
export function lab(scope, selector = "bully-sim") {
  const element = scope.locator(selector).first();
  const button = (name) => element.getByRole("button", { name, exact: typeof name === "string" }).first();
  return {
    element,
    button,
    process: (id) => button(new RegExp(`^Process ${id},`)),
    narration: element.locator(".narration"),
    status: element.locator(".status"),
    call: (method, ...args) => element.evaluate((sim, [method, args]) => sim[method](...args), [method, args]),
    get: (property) => element.evaluate((sim, property) => sim[property], property),
    async press(...names) {
      for (const name of names) await button(name).click();
    },
    async type(label, text) {
      await element.getByLabel(label).first().fill(text);
      await element.getByLabel(label).first().press("Enter");
    },
  };
}

export async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return readFileSync(await download.path());
}

/** Every test fails on a console error, an uncaught exception, or a request that leaves our server. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await serve();
    await use(server);
    server.close();
  },
  problems: [
    async ({ context, server }, use) => {
      const problems = [];
      const isOurs = (url) => !url.startsWith("http") || url.startsWith(server.origin) || url.startsWith(server.otherOrigin);
      context.on("console", (message) => message.type() === "error" && !message.location().url.endsWith("favicon.ico") && problems.push(message.text()));
      context.on("weberror", (failure) => problems.push(failure.error().stack));
      context.on("request", (request) => isOurs(request.url()) || problems.push(`requested ${request.url()}`));
      context.on("dialog", (dialog) => problems.push(`opened a dialog: ${dialog.message()}`));
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
  open: async ({ page, server }, use) => {
    await use(async (hash = "") => {
      await page.goto(server.site + hash);
      await expect(page.locator(".lab").first()).toBeVisible();
      return lab(page);
    });
  },
  /** Opens a course page with this body, on another site than the product's. */
  host: async ({ page, server }, use) => {
    await use(async (body, headers) => {
      server.routes.set("/host.html", { body: `<!doctype html><html lang="en"><meta charset="utf-8"><title>Course</title>${body}`, headers });
      await page.goto(`${server.otherOrigin}/host.html`);
    });
  },
  script: async ({ server }, use) => {
    await use(`<script type="module">import init, { run } from "${server.site}bully.js"; window.ready = init(); window.run = run;</script>`);
  },
});
