import { RUNTIME_DECLARATION } from "@x/declarations";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { loadCorpus } from "../test/corpus.ts";
import { descriptionsIn, missingFrom } from "../test/descriptions.ts";
import pydanticOrder from "../test/pydantic-order.json" with { type: "json" };
import { asProgram, namesOf, thrownBy, tool, typeErrors } from "../test/tools.ts";
import { Catalog } from "./catalog.ts";

const { tools } = await loadCorpus();

describe("the tools of real MCP servers", () => {
  const catalog = new Catalog(tools);

  test("all have schemas that compile", () => {
    expect(tools.length).toBeGreaterThan(30);
    for (const name of catalog.names) {
      expect(thrownBy(() => catalog.checkInput(name, 1)).message).toContain("must be an object");
      thrownBy(() => catalog.checkOutput(name, 1));
    }
    expect(catalog.problems()).toEqual([]);
  });

  test("have declarations that compile together and keep every description", async () => {
    const described = await Promise.all(catalog.names.map((name) => catalog.describe(name)));
    expect(typeErrors(RUNTIME_DECLARATION, ...described.map(({ declaration }) => declaration))).toEqual([]);
    for (const { declaration, description, inputSchema, outputSchema } of described) {
      expect(missingFrom(declaration, [description, ...[inputSchema, outputSchema].flatMap(descriptionsIn)])).toEqual(
        [],
      );
      expect(declaration).not.toMatch(/input\??:unknown|ToolReply<unknown>/);
    }
  });

  test("have signatures of one line that name every required field", () => {
    for (const { name, inputSchema } of tools) {
      expect(catalog.signature(name)).toMatch(/^.{1,400}$/);
      for (const field of inputSchema.required ?? []) expect(catalog.signature(name)).toContain(field);
    }
  });

  test("are each found first by name, and fit the index", () => {
    for (const name of catalog.names) expect(namesOf(catalog.search(name))[0]).toBe(name);
    expect(Buffer.byteLength(catalog.index())).toBeLessThanOrEqual(8192);
  });
});

/** The validator accepts `good` and refuses each of `bad`, and the type accepts `good` and refuses the first of `bad`. */
async function expectAgreement(schema, good, bad) {
  const catalog = new Catalog([tool("t", schema)]);
  const inputs = [good, ...bad.map((change) => ({ ...good, ...change }))];
  expect(inputs.map((input) => thrownBy(() => catalog.checkInput("t", input))?.kind)).toEqual([
    undefined,
    ...bad.map(() => "invalid_input"),
  ]);
  expect(catalog.problems()).toEqual([]);

  const { declaration } = await catalog.describe("t");
  const errorsFor = (input) =>
    typeErrors(RUNTIME_DECLARATION, declaration, asProgram(`tools.t(${JSON.stringify(input)});`));
  expect(errorsFor(good)).toEqual([]);
  expect(errorsFor(inputs[1])).toHaveLength(1);
  expect(missingFrom(declaration, descriptionsIn(schema))).toEqual([]);
  return catalog;
}

test.each(["draft-04", "draft-07", "draft-2020-12", "openapi-3.0"])("Zod's schemas for %s", async (target) => {
  const Category = z
    .object({
      name: z.string(),
      get children() {
        return z.array(Category).optional();
      },
    })
    .meta({ id: "Category" });
  const schema = z.object({
    email: z.email().describe("Where to write"),
    id: z.uuid(),
    at: z.iso.datetime(),
    count: z.int().positive().default(1),
    note: z.string().nullable(),
    point: z.tuple([z.number(), z.number()]),
    scores: z.record(z.string(), z.number()),
    shape: z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("dot") }),
      z.strictObject({ kind: z.literal("ring"), r: z.number() }),
    ]),
    category: Category.describe("Where it is filed"),
  });
  const good = {
    ...{ email: "a.b@example.com", id: crypto.randomUUID(), at: "2020-02-29T10:00:00Z", note: null, point: [1, 2] },
    ...{
      scores: { a: 1 },
      shape: { kind: "ring", r: 1 },
      category: { name: "a", children: [{ name: "b" }] },
      extra: 1,
    },
  };
  await expectAgreement(z.toJSONSchema(schema, { target, io: "input" }), good, [
    { category: { name: "a", children: [{ name: 1 }] } },
    ...[{ email: "a..b@example.com" }, { email: ".a@example.com" }, { id: "1" }, { at: "2021-02-29T10:00:00Z" }],
    ...[{ count: 0 }, { point: [1, "2"] }, { scores: { a: "1" } }, { shape: { kind: "ring" } }],
  ]);
});

test("Pydantic's schemas", async () => {
  const good = {
    ...{
      item: { sku: "kit", parts: [{ sku: "bolt" }] },
      payment: { method: "card", number: "4242" },
      priority: "high",
    },
    ...{ price: "1.50", due: "2020-01-01T10:00:00", position: [1, 2], tags: null, extras: { a: 1 } },
  };
  const catalog = await expectAgreement(pydanticOrder, good, [
    { item: { sku: "kit", parts: [{ sku: "bolt", colour: "red" }] } },
    ...[{ payment: { method: "transfer", iban: "x" } }, { quantity: 0 }, { tags: ["a", "a"] }, { position: [1] }],
  ]);
  expect(catalog.signature("t")).toContain('priority?: "low" | "high" = "low", quantity?: number = 1');
  expect(catalog.secretPaths("t", good)).toEqual([["payment", "number"]]);
});

test("the schemas that OpenAPI converters emit", async () => {
  const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
  const schemas = {
    Pet: {
      type: "object",
      required: ["name"],
      properties: { name: { type: "string", example: "Rex", xml: { name: "n" } } },
    },
    Dog: {
      allOf: [
        ref("Pet"),
        { properties: { age: { type: "integer", format: "int32", minimum: 0, exclusiveMinimum: true } } },
      ],
    },
    Status: { type: "string", enum: ["sold", "free"], description: "Whether it can be bought" },
  };
  const properties = {
    body: { ...ref("Dog"), discriminator: { propertyName: "name" } },
    status: { nullable: true, allOf: [ref("Status")] },
    "X-Request-Id": { type: "string", required: true, in: "header" },
  };
  const good = { body: { name: "Rex", age: 1 }, status: null, "X-Request-Id": "1" };
  const catalog = await expectAgreement({ type: "object", properties, components: { schemas } }, good, [
    ...[{ body: { age: 1 } }, { body: { name: "Rex", age: 0 } }, { status: "lost" }, { "X-Request-Id": undefined }],
  ]);
  expect(catalog.signature("t")).toBe(
    'tools.t({body?: {name: string, age?: number}, status?: "sold" | "free" | null, "X-Request-Id": string})',
  );
});
