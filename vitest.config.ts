import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    chaiConfig: { truncateThreshold: 600 },
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build-once.ts",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
