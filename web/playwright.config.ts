import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const { PILOT2048_BROWSER, PILOT2048_FIREFOX } = process.env;

const chromium = {
  executablePath:
    PILOT2048_BROWSER ??
    execSync("command -v chromium || command -v chromium-browser || command -v google-chrome", {
      encoding: "utf8",
    }).trim(),
  // Answers the question of which tab to share.
  args: ["--auto-select-tab-capture-source-by-title=Game elsewhere"],
};
const desktop = { viewport: { width: 1280, height: 800 } };
const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
const ACTIVITIES = /(analyse|play|review|practise)\.spec/;

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web-tests",
  reporter: "list",
  workers: 1,
  // Generous, since a test only waits this long when it fails.
  timeout: 600_000,
  expect: { timeout: 60_000 },
  use: { actionTimeout: 60_000 },
  projects: PILOT2048_FIREFOX
    ? [
        {
          name: "firefox",
          testIgnore: /modules\.spec/,
          use: {
            ...desktop,
            browserName: "firefox",
            channel: "moz-firefox",
            launchOptions: { executablePath: PILOT2048_FIREFOX },
          },
        },
      ]
    : [
        { name: "desktop", use: { ...desktop, launchOptions: chromium } },
        { name: "phone", testMatch: ACTIVITIES, use: { ...phone, launchOptions: chromium } },
      ],
});
