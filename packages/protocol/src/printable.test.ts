import * as fc from "fast-check";
import { expect, test } from "vitest";
import { oneLine, printable, visibleJson } from "./printable.ts";

test("escapes, carriage returns and reordering marks are spelt out, and other text is left alone", () => {
  expect(printable("é😀\t\x1b[2J\x9b\r\u202e\r\n")).toBe("é😀\t\\u001b[2J\\u009b\\u000d\\u202e\n");
  expect(oneLine(" a\n b\x07 cdef", 12)).toBe("a b\\u0007 c…");
});

test("visible JSON means exactly its value", async () => {
  expect(visibleJson("a\u200b\u{e0041}")).toBe('"a\\u200b\\udb40\\udc41"');
  await fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => JSON.parse(visibleJson(text)) === text),
    { seed: 1 },
  );
});
