// Makes the npm tarball in target/npm. Its JSON Schemas and types come from the Rust types.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { create } from "tar";

const folder = "target/npm/package";
const cargo = readFileSync("Cargo.toml", "utf8");
/** @param {string} key */
const manifestValue = (key) => cargo.match(new RegExp(`^${key} = "(.*)"`, "m"))?.[1];

rmSync("target/npm", { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const document of ["scenario", "report"]) {
  const schema = execFileSync("target/release/bully", ["schema", document], { encoding: "utf8" });
  writeFileSync(`${folder}/${document}.schema.json`, schema);
  writeFileSync(`${folder}/${document}.d.ts`, await compile(JSON.parse(schema), document, { bannerComment: "" }));
}
cpSync(`${folder}/scenario.schema.json`, "dist/scenario.schema.json");
for (const file of readdirSync("dist").filter((name) => !name.startsWith("."))) cpSync(`dist/${file}`, `${folder}/${file}`, { recursive: true });
cpSync("static/bully.d.ts", `${folder}/bully.d.ts`);
for (const file of ["README.md", "LICENSE"]) cpSync(file, `${folder}/${file}`);

const manifest = {
  ...Object.fromEntries(["name", "version", "description", "license"].map((key) => [key, manifestValue(key)])),
  type: "module",
  types: "./bully.d.ts",
  exports: { ".": { types: "./bully.d.ts", default: "./bully.js" }, "./*": "./*" },
  engines: { node: ">=26" },
};
writeFileSync(`${folder}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
const tarball = `target/npm/${manifestValue("name")}-${manifestValue("version")}.tgz`;
await create({ file: tarball, cwd: "target/npm", gzip: true, portable: true }, ["package"]);
console.log(tarball);
