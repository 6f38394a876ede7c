// The command line, whose answers the page must match.

import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { resolve } from "node:path";

export const repository = (path: string) => resolve(import.meta.dirname, "../../..", path);

/** The lines of JSON that a command prints. */
export function pilot2048(args: string[], input = "") {
  const binary = process.env.PILOT2048_BINARY ?? repository("target/debug/pilot2048");
  // Neither the repository's config nor the person's own tables may count.
  const env = { ...process.env, PILOT2048_DATA_DIR: repository("target/web-tests/data") };
  const options = { input, env, cwd: tmpdir(), encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { stdout, stderr, error } = spawnSync(binary, [...args, "--json"], options);
  if (!stdout) throw error ?? new Error(stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export const hint = (boardOrFile: string) => pilot2048(["hint", boardOrFile])[0];
