// The packages, installed outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import Ajv from "ajv/dist/2020.js";
import { extract } from "tar";
import { build, createServer } from "vite";
import { TEXTBOOK, bully, cases, expect, lab, test } from "../browser/fixtures.js";

test.describe.configure({ mode: "serial" });

let outside;
test.beforeAll(() => (outside = mkdtempSync(join(tmpdir(), "bully-"))));
test.afterAll(() => rmSync(outside, { recursive: true }));

const run = (program, args, options) => execFileSync(program, args, { cwd: outside, encoding: "utf8", stdio: "pipe", ...options });
const only = (folder, ending) => resolve(folder, readdirSync(folder).find((name) => name.endsWith(ending)));

test("the npm tarball runs in Node, and its types and schemas fit", () => {
  writeFileSync(join(outside, "package.json"), '{ "type": "module" }');
  run("npm", ["install", "--no-audit", only("target/npm", ".tgz")]);
  writeFileSync(join(outside, "main.ts"), `import init, { run } from "bully-lab";
    await init();
    const leader: number | null = run({ processes: 5, down: [5], network: { latency: [70, 130] } }).leader;
    // @ts-expect-error: there is no such action.
    () => run({ processes: 2, events: [{ at: 0, do: "explode" }] });
    () => document.querySelector("bully-sim")?.seek(5);
    console.log(leader);`);
  run(resolve("node_modules/.bin/tsc"), ["main.ts", "--strict", "--module", "nodenext", "--target", "es2022"]);
  expect(run("node", ["main.js"])).toMatch(/4/);

  const schema = (name) => new Ajv({ validateFormats: false }).compile(JSON.parse(readFileSync(join(outside, `node_modules/bully-lab/${name}.schema.json`))));
  const [isScenario, isReport] = ["scenario", "report"].map(schema);
  for (const { scenario } of ["bully", "ring", "pinned"].flatMap(cases)) {
    expect(isScenario(scenario) || isScenario.errors).toBe(true);
    expect(isReport(JSON.parse(bully("run - --json", scenario))) || isReport.errors).toBe(true);
  }
  expect(isScenario({ processes: 3, sead: 1 })).toBe(false);
});

test("the npm package works in a Vite project, served and built", async ({ page, server, problems }) => {
  writeFileSync(join(outside, "index.html"), `<bully-sim page="check" lang="ru" scenario='{"processes": 3}'></bully-sim><script type="module" src="app.js"></script>`);
  writeFileSync(join(outside, "app.js"), 'import init from "bully-lab"; init();');
  const options = { root: outside, base: "./", logLevel: "silent", server: { host: "127.0.0.1" } };
  const vite = await (await createServer(options)).listen();
  await build(options);
  server.routes.set("/built/", { folder: join(outside, "dist") });
  try {
    for (const url of [vite.resolvedUrls.local[0], `${server.origin}/built/`]) {
      await page.goto(url);
      await lab(page).element.locator("button.primary").click();
      await expect(page.locator(".verdict").first()).toHaveAttribute("data-verdict", "violated");
      await expect(page.locator(".lab")).toHaveAttribute("lang", "ru");
    }
  } finally {
    await vite.close();
  }
  expect(problems.splice(0).filter((it) => !it.startsWith(`requested ${vite.resolvedUrls?.local[0] ?? "http://127.0.0.1"}`))).toEqual([]);
});

function expectInstalls(name, source) {
  run("cargo", ["install", "--locked", "--debug", "--root", name, "--target-dir", "build", ...source]);
  expect(readdirSync(join(outside, name, "bin"))).toEqual(["bully"]);
  expect(run(join(outside, name, "bin/bully"), ["run", "-"], { input: JSON.stringify(TEXTBOOK) })).toContain("Leader: 6");
}

test("cargo installs just bully from the packaged crate", async () => {
  run("cargo", ["package", "--locked", "--no-verify", "--allow-dirty", "--target-dir", join(outside, "packed")], { cwd: "." });
  mkdirSync(join(outside, "crate"));
  await extract({ file: only(join(outside, "packed/package"), ".crate"), cwd: join(outside, "crate"), strip: 1 });
  expectInstalls("from-crate", ["--path", "crate"]);
});

test("cargo installs just bully from a git URL", () => {
  expectInstalls("from-git", ["--git", pathToFileURL(".").href]);
});
