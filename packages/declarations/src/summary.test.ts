import { expect, test } from "vitest";
import { MAX_SUMMARY_LENGTH, summary } from "./summary.ts";

test("an explicit short wins over the description, and a blank one does not", () => {
  expect(summary({ short: "Two parts. Both\nkept", description: "Other." })).toBe("Two parts. Both kept");
  expect(summary({ short: " \n", description: "Other." })).toBe("Other.");
});

test.each([
  ["Reads a file. Fails on folders.", "Reads a file."],
  ["Reads a file", "Reads a file"],
  ["\n    Reads a file that is\n    wrapped. More.", "Reads a file that is wrapped."],
  ["Reads a file, e.g. notes.txt or v1.2. More.", "Reads a file, e.g. notes.txt or v1.2."],
  ["Reads a file\n\nMore here.", "Reads a file"],
  ["Reads a file\r\nArgs:\r\n  path: where", "Reads a file"],
  ["## Reads a file\n- fast\n- safe", "Reads a file"],
  ["## Purpose\nReads a file. More.", "Reads a file."],
  ["Description:\r\n\r\nReads a file.", "Reads a file."],
  ["**Purpose:**\n- Reads a file\n- fast", "Reads a file"],
  ["# Read\n", "Read"],
  ["Is it there? Tells you.", "Is it there?"],
  ["ファイルを読む。フォルダは不可。", "ファイルを読む。"],
  ["Rings\u0007 a\u2028bell\u001b[0m", "Rings a bell [0m"],
  ["", ""],
])("the summary of %j is its first sentence, on one line", (description, expected) => {
  expect(summary({ description })).toBe(expected);
});

test("a long summary is capped between characters, and says so", () => {
  for (const definition of [{ description: "😀".repeat(1e6) }, { description: "", short: "word ".repeat(99) }]) {
    const text = summary(definition);
    expect(text.length).toBeLessThanOrEqual(MAX_SUMMARY_LENGTH);
    expect(text.length).toBeGreaterThan(MAX_SUMMARY_LENGTH - 2);
    expect(text.endsWith("…") && text.isWellFormed()).toBe(true);
  }
});
