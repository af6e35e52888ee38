import { configDefaults, defineConfig } from "vitest/config";

const RELEASE = "packages/workspace/src/release.test.ts";

export default defineConfig({
  test: {
    // Other packages are tested as hosts load them: built, and through Node's own loader.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: "code",
          include: ["packages/**/*.test.ts", "examples/**/*.test.ts"],
          exclude: [...configDefaults.exclude, RELEASE],
          // Tests start real threads, processes and servers, which is slow on a busy machine.
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        extends: true,
        // These install and build, which would starve the others, so they go last.
        test: {
          name: "release",
          include: [RELEASE],
          testTimeout: 600_000,
          hookTimeout: 600_000,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
