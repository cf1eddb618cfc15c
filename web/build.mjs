// `node build.mjs FOLDER LICENCE...` makes FOLDER/site of the page, the manual and the engine that is
// in FOLDER. The licences are those of the libraries in the engine.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { argv } from "node:process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { writeManual } from "./manual.mjs";

const web = path.dirname(fileURLToPath(import.meta.url));
const folder = path.resolve(argv[2]);
const site = path.join(folder, "site");

await rm(site, { recursive: true, force: true });
await mkdir(site);
const engine = await readFile(path.join(folder, "pzl.wasm"));
await writeFile(path.join(site, "engine.bin"), gzipSync(engine, { level: 9 }));
const pages = await writeManual(path.dirname(web), path.join(site, "manual"));
const hash = createHash("sha256").update(engine).digest("hex").slice(0, 12);

const { metafile } = await build({
  absWorkingDir: web,
  entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css", "src/index.html"],
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".html": "copy" },
  alias: { "pzl-engine": path.join(folder, "pzl.js") },
  define: { BUILD: JSON.stringify(hash), MANUAL: JSON.stringify(pages) },
  metafile: true,
  logLevel: "warning",
});

const bundled = Object.keys(metafile.inputs).flatMap(
  (input) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
);
const packages = [...new Set(bundled)].map((name) => path.join(web, name, "LICENSE"));
const notices = [path.join(web, "../LICENSE"), ...argv.slice(3), ...packages]
  .filter(existsSync)
  .map((file) => readFile(file, "utf8"));
await writeFile(
  path.join(site, "licences.txt"),
  [...new Set(await Promise.all(notices))].join(`\n${"-".repeat(80)}\n\n`),
);
