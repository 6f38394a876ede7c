// The notices that the libraries in the page ask to travel with it.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const NOTICE = /^(licen[cs]e|copying|notice)/i;

/** @param {string[]} crateFolders */
export function licences(crateFolders) {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const packageFolders = Object.keys(dependencies).map((name) => join("node_modules", name));
  /** Each text once, with the libraries that have it. @type {Map<string, string[]>} */
  const holders = new Map();
  for (const folder of [...new Set(crateFolders), ...packageFolders].sort()) {
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (!NOTICE.test(file.name) || file.isDirectory()) continue;
      const text = readFileSync(join(folder, file.name), "utf8");
      holders.set(text, [...(holders.get(text) ?? []), basename(folder)]);
    }
  }
  const notices = [...holders].map(([text, names]) => `==== ${names.join(", ")}\n\n${text}`);
  return [readFileSync("../backends/vision/assets/README.md", "utf8"), ...notices].join("\n\n");
}
