// Compiles the WebAssembly modules.

import { execFileSync } from "node:child_process";
import { dirname } from "node:path";

const BUILD = `build --locked --package pilot2048-web --examples --profile wasm
  --target wasm32-unknown-unknown --message-format json-render-diagnostics`.split(/\s+/);

/** The path of each module by its name, and the folders of the crates that they are made of. */
export function buildModules() {
  const messages = execFileSync("cargo", BUILD, {
    // Every browser has had these instructions since 2023, and the networks depend on them.
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: "-Ctarget-feature=+simd128" },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  /** @type {{target: {name: string}, filenames?: string[], manifest_path: string}[]} */
  const reports = JSON.parse(`[${messages.trim().replaceAll("\n", ",")}]`);
  const built = reports.filter(({ filenames }) => filenames?.[0].includes("wasm32"));
  return {
    paths: Object.fromEntries(built.map(({ target, filenames }) => [target.name, filenames?.[0]])),
    crateFolders: built.map((report) => dirname(report.manifest_path)),
  };
}
