// The engine's module against the command line. WebAssembly computes alike everywhere, so this
// needs no browser.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { boardText } from "../src/text.ts";
import { instantiate } from "../src/wasm/module.ts";
import type { Board, EngineCalls, Message, RulesCalls } from "../src/wasm/protocol.ts";
import { pilot2048, repository } from "./support/command-line.ts";
import { SITE } from "./support/host.ts";

const BOARDS = Number(process.env.PILOT2048_WEB_BOARDS ?? 20);
const PICTURES =
  process.env.PILOT2048_SAVED_SCREENS ?? repository("backends/vision/tests/pictures");
/** Large tiles for a game to begin with, so that every level and several sizes are met. */
const STARTS = [
  "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2",
  "512 256 64 0/0 0 0 0/0 0 0 0/0 0 0 2",
  "0 0 0 2/0 0 0 0/128 0 0 0/1024 256 0 0",
  "2048 512 128 0/0 0 0 0/0 0 0 0/0 0 0 2",
  "0 0 2048 4096/0 0 0 512/0 0 0 0/2 0 0 0",
  "8192 4096 1024 0/256 0 0 0/0 0 0 0/0 0 0 2",
  "16384 8192 2048 512/0 0 0 0/0 0 0 0/0 0 0 2",
  "2 0 0/0 0 2",
  "256 64 0 0/0 0 0 0/0 0 0 2",
  "2 0 0 0 0/0 0 0 0 0/0 0 0 0 0/0 0 0 0 0/0 0 0 0 512",
];

async function load<Calls extends Record<string, [object, unknown]>>(stem: string) {
  const file = readdirSync(SITE).find((name) => name.startsWith(stem));
  const module = await WebAssembly.compile(gunzipSync(readFileSync(join(SITE, `${file}`))));
  let last: Message;
  const send = await instantiate(module, (json) => {
    last = JSON.parse(json);
  });
  return <Name extends keyof Calls & string>(name: Name, args: Calls[Name][0], bytes?: Buffer) => {
    send(name, args, bytes);
    return last as { answer: Calls[Name][1]; error?: string };
  };
}

/** Each platform's `exp` and `ln` round the last digit in their own way. */
const rounded = (lines: unknown[]) =>
  JSON.parse(JSON.stringify(lines), (_, value) =>
    typeof value === "number" ? Number(value.toFixed(9)) : value,
  );

/** Boards from games in which the moves take turns. */
async function boards() {
  const rules = await load<RulesCalls>("rules");
  return Array.from({ length: BOARDS }, (_, seed): Board => {
    const start = rules("parse", { text: STARTS[seed % STARTS.length] }).answer.board;
    let [moves, position] = ["", rules("replay", { start, seed, moves: "" }).answer];
    while (moves.length < 5 + ((7 * seed) % 60)) {
      moves += position.legal[moves.length % position.legal.length].charAt(0);
      const next = rules("replay", { start, seed, moves }).answer;
      if (next.legal.length === 0) break;
      position = next;
    }
    return position.board;
  });
}

test("advice is the line that `hint --json` prints", async () => {
  const [engine, asked] = [await load<EngineCalls>("engine"), await boards()];
  const typed = asked.map(boardText).join("\n");
  const expected = pilot2048(["hint", "-"], typed);
  // The command warns of mixed sizes in one file, where the page is asked one board at a time.
  for (const line of expected) delete line.warning;
  const question = { level: null, target: null, onlyGrades: false };
  const before = process.cpuUsage();
  const answers = asked.map((board) => engine("advise", { ...question, board }).answer.hint);
  // For a comparison of speed, which is no part of the test.
  const { user, system } = process.cpuUsage(before);
  writeFileSync(repository("target/web-boards.txt"), typed);
  console.log(`The module took ${(user + system) / 1e6} CPU seconds for target/web-boards.txt`);
  expect(rounded(answers)).toEqual(rounded(expected));
});

test("pictures are read as `replay` reads them", async () => {
  const engine = await load<EngineCalls>("engine");
  const files = readdirSync(PICTURES, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(png|jpe?g|webp|gif|bmp)$/.test(name))
    .map((name) => join(PICTURES, name));
  const expected = files.map((file) => pilot2048(["replay", file])[0].board);
  const read = files.map((file) => engine("read", {}, readFileSync(file)).answer?.cells ?? null);
  expect(expected.filter(Boolean)).not.toEqual([]);
  expect(read).toEqual(expected);
});
