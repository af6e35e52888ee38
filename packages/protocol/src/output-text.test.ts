import * as fc from "fast-check";
import { expect, test } from "vitest";
import { outputText } from "./output-text.ts";
import { shortenJson } from "./shorten.ts";

const json = (value) => ({ type: "json", value });

test("text that fits is left alone", () => {
  expect(outputText([json("a\nb"), json({ n: 1 }), { type: "image", artifactId: "x" }], null, 256)).toBe(
    'a\nb\n{"n":1}\n[image x]\nnull',
  );
});

test("a large value stays valid JSON under the cap, keeps its small fields and states the omission", () => {
  const text = outputText([], { rows: Array(9000).fill("abcdefgh"), next: "p2" }, 40_000);
  const { rows, next } = JSON.parse(text);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(40_000);
  expect(rows.length).toBeGreaterThan(3500);
  expect(rows.at(-1)).toContain(`… ${9000 - (rows.length - 1)} more items omitted`);
  expect(next).toBe("p2");
  expect(text).toContain("maxOutputBytes is 40000");
});

test("a flood of logs loses its middle, and does not crowd out the return value", () => {
  const logs = Array.from({ length: 50_000 }, (_, n) => json(`line ${n}`));
  const text = outputText(logs, "x".repeat(10_000), 40_000);
  expect(text).toMatch(/^line 0\n.*\[\d+ outputs omitted\]\n.*line 49999\nx{10000}\n/s);
});

test("any value fits any budget as valid JSON", async () => {
  const values = fc.jsonValue({ stringUnit: "binary", depthSize: "large" });
  const wide = fc.oneof(values, fc.array(values, { size: "medium" }), fc.string({ unit: "binary", size: "large" }));
  await fc.assert(
    fc.property(wide, fc.integer({ min: 40, max: 1500 }), (value, maxBytes) => {
      const text = shortenJson(value, maxBytes);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(maxBytes);
      const whole = JSON.stringify(value);
      if (Buffer.byteLength(whole) <= maxBytes) expect(text).toBe(whole);
      else expect(JSON.stringify(JSON.parse(text))).toContain("…");
    }),
    { seed: 1, numRuns: 500 },
  );
  await fc.assert(
    fc.property(fc.array(wide), wide, fc.integer({ min: 256, max: 3000 }), (outputs, value, maxBytes) => {
      expect(Buffer.byteLength(outputText(outputs.map(json), value, maxBytes))).toBeLessThanOrEqual(maxBytes);
    }),
    { seed: 2, numRuns: 200 },
  );
});

test("a blank result is shown in quotes, and a blank line among others stays blank", () => {
  expect(outputText([], "", 100)).toBe('""');
  expect(outputText([{ type: "json", value: "" }], "a", 100)).toBe("\na");
});
