import * as fc from "fast-check";
import { expect, test } from "vitest";
import { namesOf, object, thrownBy, tool } from "../test/tools.ts";
import { Catalog } from "./catalog.ts";

const tools = Array.from({ length: 250 }, (_, n) =>
  tool(`report_${(n * 7) % 250}`, object({}), { group: n % 2 ? "odd" : "even", description: "A sales report." }),
);
const catalog = new Catalog(tools);

function everyPage(fetch) {
  const pages = [fetch(undefined)];
  while (pages.at(-1).nextCursor) pages.push(fetch(pages.at(-1).nextCursor));
  return pages;
}

test("list enumerates every tool once, in name order", () => {
  const pages = everyPage((cursor) => catalog.list({ cursor }));
  expect(pages.map((page) => page.tools.length)).toEqual([50, 50, 50, 50, 50]);
  expect(pages.flatMap(namesOf)).toEqual(tools.map(({ name }) => name).sort());
});

test("search pages hold every match once", () => {
  const names = everyPage((cursor) => catalog.search("sales", { cursor, group: "odd", limit: 30 })).flatMap(namesOf);
  expect(names).toEqual(tools.flatMap(({ name, group }) => (group === "odd" ? name : [])).sort());
});

test("the group filter is exact", () => {
  expect(new Set(catalog.list({ group: "odd" }).tools.map(({ group }) => group))).toEqual(new Set(["odd"]));
  for (const group of ["od", "ODD"]) expect(catalog.list({ group })).toEqual({ tools: [] });
});

test("a page is bounded, and empty options mean the defaults", () => {
  expect(catalog.list({ limit: 1e9 }).tools).toHaveLength(100);
  expect(catalog.search("sales").tools).toHaveLength(10);
  for (const options of [null, { group: "", limit: 0, cursor: null }])
    expect(catalog.list(options)).toEqual(catalog.list());
});

test("a cursor is refused on another catalog, query or filter, and when altered", () => {
  const listed = catalog.list().nextCursor;
  const searched = catalog.search("sales").nextCursor;
  const reworded = new Catalog([{ ...tools[0], description: "Other." }, ...tools]);
  for (const misuse of [
    () => reworded.list({ cursor: listed }),
    () => catalog.narrow(catalog.names.slice(1)).list({ cursor: listed }),
    () => catalog.list({ cursor: listed, group: "odd" }),
    () => catalog.list({ cursor: searched }),
    () => catalog.search("report", { cursor: searched }),
    () => catalog.list({ cursor: `${listed.slice(0, -1)}0` }),
    () => catalog.list({ cursor: "50" }),
  ]) {
    expect(thrownBy(misuse)).toMatchObject({ kind: "invalid_input", message: expect.stringContaining("Start again") });
  }
});

test("pages of any changing size join up to the whole list", async () => {
  const whole = everyPage((cursor) => catalog.list({ cursor })).flatMap(namesOf);
  await fc.assert(
    fc.property(fc.array(fc.nat(150), { minLength: 1 }), (limits) => {
      let page = 0;
      const pages = everyPage((cursor) => catalog.list({ cursor, limit: limits[page++ % limits.length] }));
      expect(pages.flatMap(namesOf)).toEqual(whole);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("any edit of a cursor is refused, and never gives another page", async () => {
  const edit = fc.tuple(
    fc.nat(15),
    fc.nat(15),
    fc.oneof(fc.string({ maxLength: 3 }), fc.constantFrom("z".repeat(300), "0")),
  );
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 100 }), edit, (limit, [at, removed, inserted]) => {
      const { nextCursor } = catalog.list({ limit });
      const cursor = nextCursor.slice(0, at) + inserted + nextCursor.slice(at + removed);
      fc.pre(cursor !== nextCursor && cursor !== "");
      expect(thrownBy(() => catalog.list({ cursor }))).toMatchObject({ kind: "invalid_input" });
    }),
    { seed: 2, numRuns: 1000 },
  );
});

test("any JSON as options gives a bounded page or invalid_input", async () => {
  const field = fc.jsonValue({ maxDepth: 1 });
  const fields = fc.record({ group: field, limit: field, cursor: field }, { requiredKeys: [] });
  await fc.assert(
    fc.property(fc.oneof(fields, fc.jsonValue()), (options) => {
      const error = thrownBy(() => catalog.list(options));
      return error ? error.kind === "invalid_input" : catalog.list(options).tools.length <= 100;
    }),
    { seed: 3, numRuns: 1000 },
  );
});

test.each([
  ["odd", "must be an object"],
  [{ limit: -1 }, "whole number"],
  [{ limit: 1.5 }, "whole number"],
  [{ limit: "5" }, "whole number"],
  [{ group: 1 }, "group must be a string"],
  [{ cursor: {} }, "nextCursor"],
  [{ offset: 5 }, 'Unknown catalog option "offset"'],
])("the options %j are refused", (options, reason) => {
  for (const call of [() => catalog.list(options), () => catalog.search("sales", options)]) {
    expect(thrownBy(call)).toMatchObject({ kind: "invalid_input", message: expect.stringContaining(reason) });
  }
});

test("a query that is blank, too long or no string is refused", () => {
  for (const query of [" ", "x".repeat(2001), undefined])
    expect(thrownBy(() => catalog.search(query)).kind).toBe("invalid_input");
});
