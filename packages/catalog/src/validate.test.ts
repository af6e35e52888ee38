import { toErrorInfo } from "@x/protocol";
import { describe, expect, test } from "vitest";
import { number, object, string, thrownBy, tool } from "../test/tools.ts";
import { Catalog } from "./catalog.ts";
import { OutputValidationError, validateInput, validateOutputData } from "./validate.ts";

describe("input errors", () => {
  test("name the field and show the signature", () => {
    const catalog = new Catalog([tool("order", object({ qty: { type: "integer" } }))]);
    expect(thrownBy(() => catalog.checkInput("order", { qty: "many" })).toJSON()).toEqual({
      kind: "invalid_input",
      message:
        'Invalid input for "order": qty must be an integer, not a string.\nSignature: tools.order({qty?: number})',
      tool: "order",
      outcome: "not_started",
    });
  });

  const card = object({ kind: { const: "card" }, last4: string }, ["kind", "last4"]);
  const bank = object({ kind: { const: "bank" }, iban: string, bic: string }, ["kind", "iban", "bic"]);
  const payment = { oneOf: [{ $ref: "#/$defs/card" }, bank], $defs: { card } };

  test.each([
    [object({}, ["a", "b"]), {}, "a is required; b is required"],
    [object({}), "SECRET", "input must be an object, not a string"],
    [
      object({ rows: { items: object({ "a-b": number }) } }),
      { rows: [{}, { "a-b": null }] },
      'rows[1]["a-b"] must be a number, not null',
    ],
    [object({ n: { type: "integer" } }), { n: 1.5 }, "n must be an integer, not a fraction"],
    [object({ n: { maximum: 9 } }), { n: 12345 }, "n must be <= 9"],
    [object({ s: { enum: ["a", "b"] } }), { s: "SECRET" }, 's must be "a" or "b"'],
    [object({ s: { pattern: "^x" } }), { s: "SECRET" }, 's must match the pattern "^x"'],
    [
      object({ per_page: number }, [], { additionalProperties: false }),
      { perPage: 1 },
      "perPage is not a known field (did you mean per_page?)",
    ],
    [{ propertyNames: { maxLength: 1 } }, { ab: 1 }, "ab is not an allowed key"],
    [
      { propertyNames: { $ref: "#/$defs/Key" }, $defs: { Key: { enum: ["a"] } } },
      { b: 1, c: 1 },
      "b is not an allowed key; c is not an allowed key",
    ],
    [{ propertyNames: { anyOf: [{ const: "a" }, { pattern: "^x" }] } }, { b: 1 }, "b is not an allowed key"],
    [
      object({ name: string }, [], { additionalProperties: { not: {} } }),
      { nmae: "" },
      "nmae is not a known field (did you mean name?)",
    ],
    [
      { anyOf: [{ anyOf: [{ not: {} }, string] }, { type: "null" }] },
      1,
      "input must be a string or null, not a number",
    ],
    [{ anyOf: [false, { not: true }] }, 1, "input is not allowed"],
    [{ ...string, nullable: true }, 1, "input must be a string or null, not a number"],
    [{ ...string, minLength: 9, nullable: true }, "SECRET", "input must not have fewer than 9 characters"],
    [{ anyOf: [{ required: ["id"] }, { required: ["email"] }] }, {}, "id or email is required"],
    [{ oneOf: [number, { minimum: 0 }] }, 1, "input must match exactly one of its alternatives"],
    [payment, { kind: "bank", last4: "SECRET" }, "iban is required; bic is required"],
    [payment, { kind: "SECRET" }, 'kind must be "card" or "bank"'],
    [
      { items: string },
      Array(9).fill(1),
      expect.stringMatching(/^(input\[\d\] must be a string, not a number; ){5}and 4 more$/),
    ],
  ])("say what to fix, and repeat no value (%#)", (schema, input, advice) => {
    expect(thrownBy(() => validateInput(schema, input)).message.slice("Invalid input: ".length, -1)).toEqual(advice);
  });

  test("still name a field when there are too many errors to find them all", () => {
    const schema = { items: { $ref: "#/$defs/S" }, $defs: { S: string } };
    expect(thrownBy(() => validateInput(schema, Array(300_000).fill(1))).message).toContain(
      "input[0] must be a string",
    );
  });
});

test("checking neither fills in defaults, nor converts, nor removes", () => {
  const input = { n: "1", extra: true };
  const schema = object({ n: number, d: { default: 1 } }, [], { additionalProperties: false });
  expect(thrownBy(() => validateInput(schema, input))).toBeDefined();
  expect(input).toEqual({ n: "1", extra: true });
});

describe("output data", () => {
  const schema = object({ rows: { items: { anyOf: [{ type: "null" }, object({ n: number }, ["id"])] } } }, ["rows"]);

  test("passes when it matches, when it is null, and when there is no schema", () => {
    for (const [each, data] of [
      [schema, { rows: [] }],
      [schema, null],
      [{ $ref: "#/gone" }, null],
      [undefined, 1],
    ]) {
      expect(thrownBy(() => validateOutputData(each, data))).toBeUndefined();
    }
  });

  test("is the data alone, not the reply around it", () => {
    expect(thrownBy(() => validateOutputData(schema, { data: { rows: [] }, text: "" }))).toBeInstanceOf(
      OutputValidationError,
    );
  });

  test("a mismatch gives the host locations, and a program neither locations nor values", () => {
    const catalog = new Catalog([tool("t", {}, { outputSchema: schema })]);
    const error = thrownBy(() => catalog.checkOutput("t", { rows: [{ n: "SECRET" }] }));
    expect(error.details).toEqual([
      '"/rows/0" fails "#/properties/rows/items/anyOf/1/required" ("id")',
      '"/rows/0/n" fails "#/properties/rows/items/anyOf/1/properties/n/type"',
    ]);
    expect(toErrorInfo(error, "tool_error")).toEqual({
      kind: "invalid_output",
      message: "The tool's data does not match its output schema.",
      tool: "t",
    });
  });

  test("a broken schema's diagnosis goes to the host alone", () => {
    const error = thrownBy(() => validateOutputData({ $ref: "#/$defs/Internal" }, 1));
    expect(error).toBeInstanceOf(OutputValidationError);
    expect(error.details).toEqual([expect.stringContaining("Internal")]);
    expect(JSON.stringify(error)).not.toContain("Internal");
  });

  test("an error from another copy of the package is recognized", async () => {
    const other = await import("../dist/index.js");
    expect(thrownBy(() => other.validateOutputData(string, 1))).toBeInstanceOf(OutputValidationError);
    expect(new Error("other")).not.toBeInstanceOf(OutputValidationError);
  });
});
