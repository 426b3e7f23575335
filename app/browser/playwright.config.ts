import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  outputDir: "build/test-results",
  reporter: "list",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    offline: true,
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      // Its software GPU, which the page takes only when told to.
      args: [
        "--enable-unsafe-webgpu",
        "--use-webgpu-adapter=swiftshader",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND",
      ],
    },
  },
});
