import { defineConfig } from "@playwright/test";
import { launchOptions } from "./site";

export default defineConfig({
  outputDir: "../../test-results",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: { launchOptions, actionTimeout: 10_000, viewport: { width: 1440, height: 900 } },
});
