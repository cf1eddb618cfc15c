// `node build.mjs FOLDER` makes FOLDER/site of the page, the manual and the engine that is in FOLDER.
import { createHash } from "node:crypto";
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

await build({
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
  logLevel: "warning",
});
