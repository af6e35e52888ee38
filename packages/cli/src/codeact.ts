#!/usr/bin/env node
import { EXIT } from "./exit.ts";
import { oldNodeMessage } from "./node-version.ts";

// An old Node must get this far, so nothing else is imported up front and there is no top-level await.
const tooOld = oldNodeMessage(process.versions.node, process.execPath);
if (tooOld) {
  console.error(tooOld);
  process.exitCode = EXIT.refused;
} else {
  import("./main.ts").then(async ({ main }) => {
    process.exitCode = await main(process.argv.slice(2));
  });
}
