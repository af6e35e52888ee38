import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";

test("a bundled host strips types without node_modules", () => {
  const folder = mkdtempSync(join(tmpdir(), "program-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const contents = `import { prepareProgram } from "../dist/index.js";
    console.log(prepareProgram("const n: number = 7; return n", { hasTool: () => true, modules: false }).source);`;
  const outfile = join(folder, "host.mjs");
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
  });
  // The package manager points NODE_PATH at the workspace, which would hide a module that the bundle lacks.
  expect(execFileSync(process.execPath, [outfile], { encoding: "utf8", env: {} })).toBe("const n = 7; return n\n");
});
