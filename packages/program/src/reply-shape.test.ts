import * as fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { replyShape } from "./index.ts";

test.each([
  ["secret", "string"],
  [null, "null"],
  [[], "unknown[]"],
  [{}, "{}"],
  [[1, "a", null], "(string | number | null)[]"],
  [
    {
      rows: [
        { id: 1, tags: [] },
        { id: 2, tags: ["a"], owner: null },
      ],
    },
    "{ rows: { id: number; tags: string[]; owner?: null }[] }",
  ],
  [[{ user: { name: "a" } }, { user: null }], "{ user: { name: string } | null }[]"],
  [{ "a-b": 1, "x\n\u202e*/": true }, '{ "a-b": number; "x\\n\\u202e*/": boolean }'],
  [JSON.parse('{"__proto__":1,"constructor":2}'), "{ __proto__: number; constructor: number }"],
  [{ "kai@example.com": { n: 1 }, "2024-01-05": { n: 2 } }, "Record<string, { n: number }>"],
  [{ total: 1, "kai@example.com": "a" }, "{ total: number; [key: string]: string }"],
  [{ iso8601: "a", sha256: "b" }, "{ iso8601: string; sha256: string }"],
])("%j is %s", (value, shape) => expect(replyShape(value)).toBe(shape));

test("a shape that is too long loses depth before it loses outer keys", () => {
  const user = Object.fromEntries([..."abcdefghijklmnop"].map((key) => [key, key]));
  expect(replyShape({ items: [{ id: 1, user }], next: "a" }, 80)).toBe(
    "{ items: { id: number; user: object }[]; next: string }",
  );
  expect(replyShape(user, 50)).toBe("{ a: string; b: string; c: string; /* 13 more */ }");
});

test("a large field does not hide those after it, and the last row counts too", () => {
  const rows = Array.from({ length: 100_000 }, (_, id) => (id < 99_999 ? { id } : { id, last: true }));
  expect(replyShape({ rows, next: { page: 2 } })).toBe(
    "{ rows: { id: number; last?: boolean }[]; next: { page: number } }",
  );
});

test("huge values give a short shape", () => {
  const deep = JSON.parse(`${'{"a":['.repeat(5_000)}${"]}".repeat(5_000)}`);
  const wide = Object.fromEntries(Array.from({ length: 100_000 }, (_, n) => [`k${n.toString(36)}`, n]));
  expect(replyShape(deep)).toMatch(/^\{ a: \{ a: .{0,100}$/);
  expect(replyShape(wide)).toBe("Record<string, number>");
  expect(replyShape({ ["k".repeat(2e6)]: 1 })).toBe("Record<string, number>");
});

test("every shape is a TypeScript type within its length", async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), fc.integer({ min: 7, max: 300 }), (value, maxChars) => {
      const shape = replyShape(value, maxChars);
      expect(shape.length).toBeLessThanOrEqual(maxChars);
      expect(ts.createSourceFile("a.ts", `type A = ${shape};`, ts.ScriptTarget.Latest).parseDiagnostics).toEqual([]);
    }),
    { seed: 1 },
  );
});
