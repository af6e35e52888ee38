import { expect, test } from "vitest";
import { codeFrame } from "./index.ts";

test.each(["\n", "\r\n", "\r"])("a frame shows the line before and a caret, with %j endings", (ending) => {
  expect(codeFrame(["one", "two", "\tthree four", "five"].join(ending), 3, 8)).toBe(
    ["  2 | two", "> 3 |  three four", "    |        ^"].join("\n"),
  );
});

test("a very long line is cut around the caret", () => {
  const [line, caret] = codeFrame(`${"a".repeat(50_000)}X${"b".repeat(50_000)}`, 1, 50_001).split("\n");
  expect(line.length).toBeLessThan(120);
  expect(line).toMatch(/^> 1 \| …a+Xb+…$/);
  expect(caret.indexOf("^")).toBe(line.indexOf("X"));
});

test("nothing in a frame can control a terminal", () => {
  expect(codeFrame("a\u001b[2J\u0000\u009b\u202e\u2028b\ud800", 1, 10)).toBe(
    "> 1 | a [2J    b\ufffd\n    |          ^",
  );
});

test("a position outside the code does no harm", () => {
  expect([0, 2, Number.NaN].map((line) => codeFrame("ab", line, 1))).toEqual(["", "", ""]);
  expect(codeFrame("ab", 1, 1e12)).toBe("> 1 | ab\n    |   ^");
  expect(codeFrame("ab", 1, -5)).toBe("> 1 | ab\n    | ^");
});
