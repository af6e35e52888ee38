import { execFile } from "node:child_process";
import { globSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the demo pauses, resumes in a new process, writes its report once, and reads fewer tokens", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [join(import.meta.dirname, "main.ts")]);
  const packages = globSync(join(import.meta.dirname, "../../packages/*/package.json"));
  expect(stdout).toMatch(
    new RegExp(`files__read_text_file.*is paused.*"packages":${packages.length},.*\\| vm \\| \\d+ \\|`, "s"),
  );
  expect(stdout.match(/\w+ +write +completed/g)).toHaveLength(2);
  for (const label of ["Tools", "Replies"]) {
    const [, without, ours] = new RegExp(`^${label} +(\\d+) +(\\d+)`, "m").exec(stdout.replaceAll(",", ""));
    expect(Number(ours)).toBeLessThan(Number(without));
  }
});
