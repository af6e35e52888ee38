import { expect, test } from "vitest";
import { z } from "zod";
import { numbered, thrownBy } from "../test/tools.ts";
import { patternCost } from "./pattern-cost.ts";
import { validateInput, validateOutputData } from "./validate.ts";

/** Time on this thread's processor, which a busy machine does not stretch. */
function cpuMs(task) {
  const before = process.threadCpuUsage();
  task();
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1000;
}

const doubling = numbered("D", 41, (n) => (n < 40 ? { allOf: Array(2).fill({ $ref: `#/$defs/D${n + 1}` }) } : {}));

// Unbounded, each of these takes from minutes to years.
test.each([
  ["nested repetition", { pattern: "^(x+x+)+y$" }, "x".repeat(40)],
  ["overlapping alternatives in a lookahead", { pattern: "^(?=(a|a)*b)" }, "a".repeat(60)],
  ["a backreference", { pattern: String.raw`^(a*)*\1b$` }, "a".repeat(60)],
  ["a quadratic search of a long text", { pattern: String.raw`\s+$` }, `${" ".repeat(2e6)}x`],
  ["a pattern on keys", { patternProperties: { "^(y+y+)+z$": false } }, { ["y".repeat(60)]: 1 }],
  [
    "many values that are each a little slow",
    { items: { not: { pattern: "^(z+z+)+y$" } } },
    Array(1e5).fill("z".repeat(20)),
  ],
  ["references that double the work", { $ref: "#/$defs/D0", $defs: doubling }, 1],
])("%s is refused in bounded time, never let through", (_, schema, value) => {
  const ms = cpuMs(() => expect(thrownBy(() => validateInput(schema, value)).message).toContain("took too long"));
  expect(ms).toBeLessThan(3000);
  expect(thrownBy(() => validateOutputData(schema, value)).kind).toBe("invalid_output");
});

test("repeating a bad value does not add up to a stall, and good values still pass", () => {
  const schema = { items: { pattern: "^(w+w+)+y$" } };
  const ms = cpuMs(() => {
    for (let count = 0; count < 50; count++) thrownBy(() => validateInput(schema, ["w".repeat(40)]));
  });
  expect(ms).toBeLessThan(3000);
  expect(thrownBy(() => validateInput(schema, [`${"w".repeat(40)}y`]))).toBeUndefined();
  expect(thrownBy(() => validateInput(schema, Array(50_000).fill("wwwwwwwwy")))).toBeUndefined();
});

test("a large valid value passes", () => {
  const schema = {
    uniqueItems: true,
    items: { $ref: "#/$defs/Row" },
    $defs: { Row: { properties: { id: { pattern: "^r\\d+$" } } } },
  };
  const rows = Array.from({ length: 30_000 }, (_, n) => ({ id: `r${n}` }));
  expect(thrownBy(() => validateInput(schema, rows))).toBeUndefined();
});

test("everyday patterns on everyday text are too cheap to need a timeout", () => {
  for (const each of [z.email(), z.uuid(), z.iso.datetime(), z.ipv4()]) {
    expect(patternCost(new RegExp(z.toJSONSchema(each).pattern))(30)).toBeLessThan(1_000_000);
  }
});

test.each([/^(a+a)+$/, /^([a-z]+A)+$/i, /^([a-z.]+\.)+$/, /^(a?){30}b/, /^a*a*a*a*a*a*b/])(
  "%s is known to be dear",
  (pattern) => {
    expect(patternCost(pattern)(30)).toBeGreaterThan(1_000_000);
  },
);
