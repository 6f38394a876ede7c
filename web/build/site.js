// Builds the site into the folder that its argument names. Run it from web/.

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { licences } from "./licences.js";
import { buildModules } from "./modules.js";

const site = process.argv[2];
const modules = buildModules();
/** @type {string[]} */
const hashedFiles = [];

/**
 * Writes a file under a name that changes with its content, so that no cache can mix two versions.
 * @param {string} stem
 * @param {string} extension
 * @param {Uint8Array} content
 * @returns {Asset}
 */
function writeHashed(stem, extension, content) {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 10);
  const name = `${stem}-${hash}${extension}`;
  writeFileSync(join(site, name), content);
  hashedFiles.push(name);
  return { name, length: content.length };
}

/**
 * Not `.gz`, which some hosts would tell the browser to unpack on the way.
 * @param {string} stem
 */
const writeModule = (stem) =>
  writeHashed(stem, ".wasm.gzip", gzipSync(readFileSync(`${modules.paths[stem]}`)));

/**
 * @param {string} entry
 * @param {Record<string, unknown>} constants Those that src/build.d.ts declares.
 */
function bundle(entry, constants = {}) {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  return buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2023",
    define: Object.fromEntries(define),
    outdir: site,
    write: false,
  }).outputFiles;
}

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });

const constants = {
  RULES_MODULE: writeModule("rules"),
  ENGINE_MODULE: writeModule("engine"),
  WORKER_SCRIPT: writeHashed("worker", ".js", bundle("src/wasm/worker.ts")[0].contents),
};
let page = readFileSync("src/index.html", "utf8");
for (const { path, contents } of bundle("src/main.tsx", constants)) {
  const { base, name, ext } = parse(path);
  page = page.replace(base, writeHashed(name, ext, contents).name);
}
writeFileSync(join(site, "index.html"), page);
const [serviceWorker] = bundle("src/service-worker.ts", { HASHED_FILES: hashedFiles });
writeFileSync(serviceWorker.path, serviceWorker.contents);
writeFileSync(join(site, "licences.txt"), licences(modules.crateFolders));
for (const name of ["icon.svg", "manifest.webmanifest"]) {
  copyFileSync(join("src", name), join(site, name));
}
