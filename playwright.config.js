import { launchOptions } from "./tests/browser/server.js";

export default {
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: { launchOptions, viewport: { width: 1280, height: 720 }, actionTimeout: 15_000 },
  projects: [
    { name: "browser", testDir: "tests/browser" },
    { name: "consumers", testDir: "tests/consumers", timeout: 900_000 },
  ],
};
