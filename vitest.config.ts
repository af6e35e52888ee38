import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["packages/**/*.test.ts", "examples/**/*.test.ts"],
    // Tests start real threads, processes and servers, which is slow on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Other packages are tested as hosts load them: built, and through Node's own loader.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
});
