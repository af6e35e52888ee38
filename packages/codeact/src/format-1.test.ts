import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, test } from "vitest";
import { checkStory } from "../test/format-1/story.ts";

test("a SQLite journal of format version 1 opens, and its runs go on with nothing repeated", async () => {
  const folder = mkdtempSync(join(tmpdir(), "codeact-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "journal.db");
  copyFileSync(join(import.meta.dirname, "../test/format-1/journal.db"), path);
  await checkStory(path);
});
