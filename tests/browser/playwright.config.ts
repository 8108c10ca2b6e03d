import { defineConfig } from "@playwright/test";
import { firefox } from "./firefox";
import { launchOptions } from "./site";

export default defineConfig({
  outputDir: "../../test-results",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: { actionTimeout: 10_000, viewport: { width: 1440, height: 900 } },
  projects: [
    { name: "chromium", use: { launchOptions } },
    { name: "firefox", grep: /@firefox/, use: firefox },
  ],
});
