// The exports, in the programs that they are for.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import gift from "gift-pegjs";
import { HOSTILE_TITLE, TEXTBOOK, bully, expect, test } from "../browser/fixtures.js";

const LANGUAGES = ["en", "pt-BR", "ru"];
const SCENARIO = { ...TEXTBOOK, title: HOSTILE_TITLE, events: [...TEXTBOOK.events, { at: 450, do: "partition", groups: [[0, 1]] }] };

/** Compiles `name` among `files`, and returns the PDF's text. */
function compile(engine, name, files) {
  for (const [file, text] of Object.entries(files)) writeFileSync(test.info().outputPath(`${file}.tex`), text);
  const options = { cwd: test.info().outputDir, encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" };
  const log = execFileSync(engine, ["-interaction=nonstopmode", "-halt-on-error", `${name}.tex`], options);
  expect(log).not.toMatch(/Overfull|Missing character/);
  expect(readFileSync(test.info().outputPath(`${name}.log`), "latin1")).not.toContain("Missing character");
  return execFileSync("pdftotext", [`${name}.pdf`, "-"], options);
}

const FIGURES = ["space-time", "space-time --blank", "topology --at 150", "phases"];
/** Bitmap fonts carry no Unicode, so their Cyrillic reads back as its codes in T2A, and accents can fall off. */
const WORDS = { en: /ELECTION/, "pt-BR": /ELEI/, ru: /ВЫБОРЫ|ÂÛÁÎÐÛ/ };
const figureIn = (lang, figure) => bully(`export - --format tikz --lang ${lang} --figure ${figure}`, SCENARIO);

for (const engine of ["pdflatex", "xelatex", "lualatex"]) {
  for (const lang of LANGUAGES) {
    test(`${engine} compiles each figure alone: ${lang}`, () => {
      for (const figure of FIGURES) {
        const text = compile(engine, "figure", { figure: figureIn(lang, figure) });
        expect(text).toContain("=1+1 </script><img src=x");
        expect(text).toMatch(WORDS[lang]);
        expect(text.split("\f"), "one page").toHaveLength(2);
      }
    });

    test(`${engine} compiles an exercise sheet and its key: ${lang}`, () => {
      const pages = compile(engine, "sheet", { sheet: bully(`exercises --count 24 --format latex --lang ${lang}`) }).split("\f");
      expect(pages.at(-2)).toMatch(/\n1\. [^]*\n24\. /);
      expect(pages.length).toBeGreaterThan(8);
      expect(pages[0]).toMatch(WORDS[lang]);
    });
  }

  for (const [kind, place] of [["article", (input) => `${input}\\par`], ["beamer", (input) => `\\begin{frame}{Title}${input}\\end{frame}`]]) {
    test(`${engine} fits each figure into a plain ${kind}`, () => {
      const files = Object.fromEntries(FIGURES.map((figure, index) => [`figure${index}`, bully(`export - --format tikz --figure ${figure}`, TEXTBOOK)]));
      const body = Object.keys(files).map((name) => place(`\\input{${name}}`)).join("\n");
      const paper = `\\documentclass{${kind}}\\usepackage{tikz}\\begin{document}${body}\\end{document}`;
      expect(compile(engine, "paper", { ...files, paper })).toContain("ELECTION");
    });
  }
}

for (const lang of LANGUAGES) {
  test(`gift-pegjs reads 200 questions back: ${lang}`, () => {
    const parsed = gift.parse(bully(`exercises --count 200 --seed 5 --format gift --lang ${lang}`));
    const read = ({ stem, type, choices }) =>
      type === "Numerical" ? [stem.text, choices.number] : [stem.text, choices.map((it) => [it.text.text, it.isCorrect])];
    const meant = ({ questions: [{ text, answer, choices }] }) => [text, choices?.map((it) => [it.text, it.value === answer]) ?? answer];
    expect(parsed.map(read)).toEqual(JSON.parse(bully(`exercises --count 200 --seed 5 --format json --lang ${lang}`)).map(meant));
    expect(new Set(parsed.map(({ stem }) => stem.text)).size).toBe(200);
  });
}

test("a figure works with \\input, whatever characters its title has", () => {
  const figure = (title) => bully("export - --format tikz --greyscale", { ...TEXTBOOK, title });
  const letters = String.fromCodePoint(...Array.from({ length: 0x4a0 }, (_, code) => code + 0x20));
  const titles = ["\\input{x} $_^%#;~ & 選挙", ...letters.match(/.{1,30}/gsu).filter((_, index) => index < 12 || index > 31)];
  const files = Object.fromEntries(titles.map((title, index) => [`figure${index}`, figure(title)]));
  const inputs = Object.keys(files).map((name) => `\\noindent\\input{${name}}\\par`).join("\n");
  const preamble = "\\documentclass[a4paper]{article}\\usepackage[margin=2cm]{geometry}\\usepackage[T1,T2A]{fontenc}\\usepackage{tikz}";
  expect(compile("pdflatex", "paper", { ...files, paper: `${preamble}\\begin{document}${inputs}\\end{document}` })).toContain("(U+9078)(U+6319)");
});

test("Mermaid draws the diagram, and Chromium the SVG, with the title as text", async ({ page, server, host }) => {
  server.routes.set("/mermaid/", { folder: "node_modules/mermaid/dist" });
  await host(`<script src="/mermaid/mermaid.min.js"></script><div id="out"></div>`);
  await page.evaluate(async (text) => {
    document.querySelector("#out").innerHTML = (await window.mermaid.render("figure", text)).svg;
  }, bully("export - --format mermaid", SCENARIO));
  await expect(page.locator("#out .messageText")).toHaveCount(16);
  await expect(page.locator("#out text").last()).toHaveText(HOSTILE_TITLE);
  await expect(page.locator("#out .noteText").first()).toContainText(/^4 suspects/);

  const title = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("parsererror, title").textContent;
  expect(await page.evaluate(title, bully("export - --format svg", SCENARIO))).toBe(HOSTILE_TITLE);
});
