import * as fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { typeErrors } from "../test/type-errors.ts";
import { declaration } from "./declaration.ts";
import { RUNTIME_DECLARATION } from "./runtime-declaration.ts";

// Set SCHEMA_SEED to try other schemas.
const seed = Number(process.env.SCHEMA_SEED ?? 1);
const AWKWARD = ["*/", "/*", "//", "\n", "\u2028", '"', "'", "`", "${", "\\", "}", ";", "\0", "@ts-ignore", "3", " "];
const NAMES = ["a", "Item", "Tools", "Promise", "string", "class", "constructor", "__proto__", "new", "桁"];
const text = fc.oneof(
  fc.array(fc.constantFrom(...AWKWARD, ...NAMES), { maxLength: 4 }).map((parts) => parts.join("")),
  fc.string({ unit: "binary", maxLength: 6 }),
);
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 1 }));
const { schema } = fc.letrec((tie) => {
  const keywords = {
    ...Object.fromEntries(
      ["title", "description", "format", "pattern", "tsType", "$comment"].map((key) => [key, text]),
    ),
    ...Object.fromEntries(["const", "default", "minimum", "required", "deprecated"].map((key) => [key, value])),
    ...Object.fromEntries(["items", "additionalProperties"].map((key) => [key, tie("schema")])),
    ...Object.fromEntries(
      ["anyOf", "allOf", "prefixItems"].map((key) => [key, fc.array(tie("schema"), { maxLength: 2 })]),
    ),
    ...Object.fromEntries(
      ["properties", "patternProperties"].map((key) => [key, fc.dictionary(text, tie("schema"), { maxKeys: 3 })]),
    ),
    type: fc.constantFrom("object", "array", "string", "number", "file"),
    enum: fc.array(value, { maxLength: 3 }),
    $ref: fc.constantFrom("#", "#/$defs/Shared", "#/$defs/Gone", "./other.json"),
  };
  const entry = fc.oneof(...Object.entries(keywords).map(([key, each]) => fc.tuple(fc.constant(key), each)));
  const keyed = fc.array(entry, { minLength: 1, maxLength: 5 }).map(Object.fromEntries);
  return { schema: fc.oneof({ maxDepth: 3 }, value, { weight: 6, arbitrary: keyed }) };
});
const root = fc
  .tuple(text, schema, schema)
  .map(([key, field, Shared]) => ({ type: "object", properties: { [key]: field }, $defs: { Shared } }));
const definition = fc.record({ name: text, description: text, group: text, inputSchema: root, outputSchema: root });

test("whatever text and keywords a definition holds, its declaration compiles and declares that one tool", async () => {
  const tools = (await fc.sample(definition, { seed, numRuns: 400 })).map((each, n) => ({
    ...each,
    name: each.name + n,
  }));
  const unique = [...new Map(tools.map((each) => [each.name, each])).values()];
  const declarations = await Promise.all(unique.map((each) => declaration(each)));
  expect(typeErrors(RUNTIME_DECLARATION, ...declarations)).toEqual([]);

  const methodsIn = (source) =>
    ts
      .createSourceFile("tool.ts", source, ts.ScriptTarget.ES2024)
      .statements.filter((statement) => statement.name?.text === "Tools")
      .flatMap(({ members }) => members.map(({ name }) => name.text));
  expect(declarations.map(methodsIn)).toEqual(unique.map(({ name }) => [name]));
});
