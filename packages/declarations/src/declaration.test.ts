import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { AWKWARD_NAMES, number, numbered, object, string, tool } from "../test/tools.ts";
import { asProgram, typeErrors } from "../test/type-errors.ts";
import { declaration } from "./declaration.ts";
import { RUNTIME_DECLARATION } from "./runtime-declaration.ts";

const closed = (properties, required = [], keywords = {}) =>
  object(properties, required, { additionalProperties: false, ...keywords });

async function field(schema, keywords) {
  const text = await declaration(tool("t", closed({ x: schema }, ["x"], keywords)));
  return text.replace("interface Tools{t(input:{", "").replace("}):Promise<ToolReply>}", "");
}

async function errorsOf(tools, body = "") {
  return typeErrors(RUNTIME_DECLARATION, ...(await Promise.all(tools.map(declaration))), asProgram(body));
}

test("keeps descriptions, defaults and constraints, and spends nothing on layout", async () => {
  const input = closed(
    { id: { ...string, description: "Which one" }, n: { type: "integer", default: 5, maximum: 9 } },
    ["id"],
  );
  expect(
    await declaration(tool("get", input, { description: "Gets.\n\n  Often.", outputSchema: object({ ok: number }) })),
  ).toBe(
    "interface Tools{/** Gets.\nOften. */get(input:{/** Which one */id:string;/** @integer @default 5 @maximum 9 */n?:number}):Promise<ToolReply<{ok?:number}>>}",
  );
});

test.each([
  [{ type: "array", items: string, minItems: 1, maxItems: 15 }, "/** @minItems 1 @maxItems 15 */x:string[]"],
  [{ type: "array", items: { enum: ["a", "b", "c"], description: "Grade" } }, '/** (Items: Grade) */x:("a"|"b"|"c")[]'],
  [{ oneOf: [{ const: 1, description: "On" }, { const: 0 }] }, "/** (1: On) */x:1|0"],
  [{ anyOf: [{ ...string, format: "uri" }, { type: "null" }] }, "/** @format uri */x:string|null"],
  [
    { type: "object", additionalProperties: { ...number, minimum: 0 } },
    "/** (Values: @minimum 0) */x:{[k:string]:number}",
  ],
  [{ ...string, default: "a  b", pattern: "^a*/$" }, '/** @default "a \\u0020b" @pattern ^a*\\/$ */x:string'],
  [{ type: "integer", minimum: -Number.MAX_SAFE_INTEGER }, "/** @integer */x:number"],
  [{ type: "object" }, "x:{[k:string]:any}"],
  [object({ a: string }, [], { additionalProperties: { not: {} } }), "x:{a?:string}"],
  [
    {
      oneOf: [
        { const: 1, title: "Low" },
        { const: 2, title: "High", description: "Now" },
      ],
    },
    "/** (1: Low) (2: Now) */x:1|2",
  ],
  [{ ...string, contentEncoding: "base64" }, "/** @contentEncoding base64 */x:string"],
  [{ type: "object", propertyNames: { pattern: "^a" } }, "/** @keys ^a */x:{[k:string]:any}"],
  [
    { type: "object", propertyNames: { $ref: "#/properties/x/$defs/Key" }, $defs: { Key: { enum: ["a"] } } },
    '/** @keys ["a"] */x:{[k:string]:any}',
  ],
  [{ type: "nonsense" }, "x:unknown"],
])("declares %j", async (schema, expected) => {
  expect(await field(schema)).toBe(expected);
});

test("a reference to a file or a URL is unknown, and nothing is read or requested", async () => {
  const canary = JSON.stringify({ const: "canary" });
  const folder = mkdtempSync(join(tmpdir(), "declaration-"));
  writeFileSync(join(folder, "canary.json"), canary);
  let requests = 0;
  const server = createServer((_, response) => response.end(canary, () => requests++)).listen(0, "127.0.0.1");
  onTestFinished(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });
  await once(server, "listening");

  const url = `http://127.0.0.1:${server.address().port}/canary.json`;
  for (const $ref of [url, join(folder, "canary.json")]) expect(await field({ $ref })).toBe("x:unknown");
  for (const $id of [url, pathToFileURL(join(folder, "root.json")).href]) {
    expect(await field({ $ref: "./canary.json?other" }, { $id })).toBe("x:unknown");
  }
  expect(await field({ $ref: "./canary.json" })).toBe("x:unknown");
  expect(requests).toBe(0);
});

test("a recursive reference with a sibling description gives a finite type", async () => {
  const Node = closed({ next: { $ref: "#/$defs/Node", description: "The one after" } });
  expect(await field({ $ref: "#/$defs/Node" }, { $defs: { Node } })).toBe(
    "x:In_t.Node\ndeclare namespace In_t{type Node={/** The one after */next?:Node}}",
  );
});

test("of 4,000 definitions, only the one that is used appears", async () => {
  const $defs = numbered("D", 4000, (n) => closed({ [`f${n}`]: string }));
  expect(await field({ $ref: "#/$defs/D7" }, { $defs })).toBe("x:{f7?:string}");
});

test("a server's text stays text", async () => {
  const code = "string; declare const injected: 1; type X = 1";
  const input = closed(
    {
      a: { ...string, title: "3桁", description: "cron, e.g. */5", tsType: code },
      b: { enum: ["*/", "$0$", "\u2028"], tsEnumNames: [code, "B", "C"], description: "one\n@ts-expect-error" },
      "c*/\n$1$": { $ref: "#/$defs/3桁 */", default: "*/" },
      d: { $ref: "#/$defs/3桁 */" },
    },
    [],
    { title: code, $defs: { "3桁 */": closed({}) } },
  );
  const definition = tool("t", input, { description: "*/ declare const injected: 1 /*", group: "a\nb" });
  expect(await errorsOf([definition], 'tools.t({ a: "x", b: "$0$", "c*/\\n$1$": {} });')).toEqual([]);
  expect(await errorsOf([definition], "injected;")).toEqual([expect.stringContaining("Cannot find name 'injected'")]);
  expect(await declaration(definition)).toContain("cron, e.g. *\\/5");
});

test("each awkward name is declared under its own name, with its own types", async () => {
  const tools = AWKWARD_NAMES.map((name, n) => {
    const schema = closed({ n: { const: n }, next: { $ref: "#" } }, ["n"]);
    return tool(name, schema, { outputSchema: schema });
  });
  const calls = (shift) =>
    AWKWARD_NAMES.map(
      (name, n) => `(await tools[${JSON.stringify(name)}]({ n: ${n}, next: { n: ${n + shift} } })).data.n;`,
    );
  expect(await errorsOf(tools, calls(0).join("\n"))).toEqual([]);
  expect(await errorsOf(tools, calls(1).join("\n"))).toHaveLength(AWKWARD_NAMES.length);
});

test("a schema that cannot be rendered is unknown, for that tool alone", async () => {
  const cycle = object({});
  cycle.properties.self = cycle;
  const deep = Array.from({ length: 100_000 }).reduce((items) => ({ type: "array", items }), string);
  const loop = { $ref: "#/$defs/A", $defs: { A: { $ref: "#/$defs/A" } } };
  const broken = [cycle, deep, loop, new Date(), "text", object(numbered("f", 20_000, () => string))];
  const tools = broken.map((schema, n) => tool(`bad${n}`, schema, { outputSchema: schema }));
  for (const each of tools) {
    expect(await declaration(each)).toBe(`interface Tools{${each.name}(input?:unknown):Promise<ToolReply<unknown>>}`);
  }
  expect(await errorsOf([...tools, tool("good", closed({ a: string }))], "tools.good({ a: 1 });")).toHaveLength(1);
});

test("real mistakes are caught, and a reply without a schema raises no alarm", async () => {
  const tools = [
    tool("typed", closed({ id: string }, ["id"]), {
      outputSchema: object({ items: { type: "array" }, meta: {} }, ["items"]),
    }),
    tool("loose"),
  ];
  const fine =
    "(await tools.loose()).data.a.b[0]; (await tools.typed({ id: 'a' })).data.meta.x; tools.loose({ more: 1 });";
  expect(await errorsOf(tools, fine)).toEqual([]);
  const wrong = [
    "tools.typed();",
    "tools.typed({ id: 'a', more: 1 });",
    "(await tools.typed({ id: 'a' })).data.itms;",
    "tools.gone();",
  ];
  expect(await errorsOf(tools, wrong.join("\n"))).toHaveLength(wrong.length);
});
