// The recipes of docs/embedding.md, in the real tools.
import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { TEXTBOOK, downloaded, expect, fragment, lab, test } from "../browser/fixtures.js";

const run = (program, args) => execFileSync(program, args.split(" "), { cwd: test.info().outputDir });
const write = (name, text) => writeFileSync(test.info().outputPath(name), text);

async function expectElection(sim) {
  await sim.element.getByLabel("Speed").selectOption("10×");
  await sim.press("Play");
  await expect(sim.status).toHaveText("Leader: 6");
}

test("reveal.js shows a frame and an element, and pauses the frame when its slide is left", async ({ page, server, host, script }) => {
  server.routes.set("/reveal/", { folder: "node_modules/reveal.js/dist" });
  await host(`<link rel="stylesheet" href="/reveal/reveal.css">${script}<div class="reveal"><div class="slides">
    <section><iframe width="900" height="560" src="${server.site}${fragment({ ...TEXTBOOK, detector: "heartbeat" }, "embed")}"></iframe></section>
    <section><bully-sim scenario='${JSON.stringify(TEXTBOOK)}'></bully-sim></section><section>End</section>
    </div></div><script src="/reveal/reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`);
  const framed = lab(page.frameLocator("iframe"));
  await expectElection(framed);
  await page.evaluate(() => window.Reveal.next());
  await expect.poll(() => framed.get("playing")).toBe(false);
  await expectElection(lab(page));
  await page.keyboard.press("ArrowRight");
  expect(await page.evaluate(() => window.Reveal.getIndices().h)).toBe(1);
});

test("mdBook shows an element, and its arrow keys do not turn the page", async ({ page, server }) => {
  mkdirSync(test.info().outputPath("src"));
  cpSync("dist", test.info().outputPath("src/bully-lab"), { recursive: true });
  write("src/SUMMARY.md", "- [Bully](bully.md)\n- [Next](next.md)\n");
  write("src/textbook.json", JSON.stringify(TEXTBOOK));
  write("src/bully.md", '# Bully\n\n<script type="module">import init from "./bully-lab/bully.js"; init();</script>\n<bully-sim src="textbook.json"></bully-sim>\n');
  run("mdbook", "build");
  server.routes.set("/book/", { folder: test.info().outputPath("book") });
  await page.goto(`${server.origin}/book/bully.html`);
  await lab(page).process(0).waitFor();
  await expectElection(lab(page));
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => lab(page).get("playing")).toBe(false);
  expect(page.url()).toContain("bully.html");
});

test("pandoc embeds a baked file into one page that works offline", async ({ page, context, open }) => {
  const sim = await open(fragment(TEXTBOOK));
  await sim.press("Share");
  write("election.html", await downloaded(page, () => sim.press("Download as one file")));
  write("notes.md", '# Notes\n\n<iframe src="election.html" width="100%" height="620"></iframe>\n');
  const embed = String(run("pandoc", "--help")).includes("--embed-resources") ? "--embed-resources" : "--self-contained";
  run("pandoc", `notes.md --standalone ${embed} --metadata title=Notes --output notes.html`);
  await context.setOffline(true);
  await page.goto(pathToFileURL(test.info().outputPath("notes.html")).href);
  await expect(page.locator("iframe")).toHaveAttribute("src", /^data:/);
  await expectElection(lab(page.frameLocator("iframe")));
});

test("./dev serve gives a single file that works from disk", async ({ page }) => {
  const options = ["serve", "--port", "8097", "--dist", test.info().outputPath("dist")];
  const server = spawn("./dev", options, { detached: true, stdio: "ignore" });
  try {
    const download = async () => (await fetch("http://127.0.0.1:8097/bully.html")).text();
    await expect.poll(() => download().catch(String), { timeout: 600_000 }).toContain("data-bully-file");
    write("served.html", await download());
  } finally {
    process.kill(-server.pid);
  }
  await page.goto(pathToFileURL(test.info().outputPath("served.html")).href + fragment(TEXTBOOK));
  await expectElection(lab(page));
});
