import { expect, onTestFinished, test, vi } from "vitest";
import { number, numbered, object, string, thrownBy } from "../test/tools.ts";
import { validateInput } from "./validate.ts";

const DRAFT_04 = "http://json-schema.org/draft-04/schema#";
const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
const DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema";
const DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema";
const short = { $ref: "#/definitions/s", maxLength: 1, definitions: { s: string } };

// Each row is a schema, values that it accepts, and values that it refuses.
const CASES = {
  "draft-04 bounds": [
    { $schema: DRAFT_04, minimum: 1, exclusiveMinimum: true, maximum: 3, exclusiveMaximum: false },
    [2, 3],
    [1, 4],
  ],
  "draft-04 ids": [
    { $schema: DRAFT_04, items: { $ref: "#s" }, definitions: { a: { id: "#s", ...string } } },
    [["a"]],
    [[1]],
  ],
  "draft-07 bounds": [{ $schema: DRAFT_07, exclusiveMinimum: 1 }, [2], [1]],
  "draft-07 tuples": [{ $schema: DRAFT_07, items: [string], additionalItems: number }, [["a", 1]], [[1], ["a", "b"]]],
  "draft-07 dependencies": [
    { $schema: DRAFT_07, dependencies: { a: ["b"], c: { required: ["d"] } } },
    [{ a: 1, b: 1 }],
    [{ a: 1 }, { c: 1 }],
  ],
  "draft-07 ignores what stands beside $ref": [{ $schema: DRAFT_07, ...short }, ["ab"], [1]],
  "2019-09 applies what stands beside $ref": [{ $schema: DRAFT_2019, ...short }, ["a"], ["ab", 1]],
  "2019-09 recursion": [
    { $schema: DRAFT_2019, $recursiveAnchor: true, type: "array", items: { $recursiveRef: "#" } },
    [[[[]]]],
    [[[1]]],
  ],
  "2020-12 tuples": [{ $schema: DRAFT_2020, prefixItems: [string], items: false }, [["a"]], [[1], ["a", "b"]]],
  "2020-12 dynamic references": [
    { $dynamicAnchor: "n", type: "array", items: { $dynamicRef: "#n" } },
    [[[[]]]],
    [[[1]]],
  ],
  "unevaluated properties through $ref": [
    { $ref: "#/$defs/A", unevaluatedProperties: false, $defs: { A: object({ a: string }) } },
    [{ a: "" }],
    [{ b: 1 }],
  ],
  "both kinds of tuple, with no $schema": [
    object({ a: { items: [string] }, b: { prefixItems: [number] } }),
    [{ a: ["x", 1], b: [1, "x"] }],
    [{ a: [1] }, { b: ["x"] }],
  ],
  "an unknown $schema": [{ $schema: "urn:custom", ...string }, ["a"], [1]],
  "unknown formats and keywords": [{ type: "integer", format: "uint16", "x-unit": "ms" }, [5], ["x", 1.5]],
  "format, which only informs": [{ ...string, format: "uuid" }, ["0123456789abcdef0123456789abcdef"], [1]],
  nullable: [{ ...string, nullable: true }, ["a", null], [1]],
  "nullable without a type": [
    { nullable: true, allOf: [{ $ref: "#/components/schemas/S" }], components: { schemas: { S: { enum: ["a"] } } } },
    ["a", null],
    ["b"],
  ],
  "required on the property": [object({ a: { ...string, required: true } }), [{ a: "" }], [{}]],
  "types in capitals": [{ type: "OBJECT", properties: { a: { type: "STRING" } } }, [{ a: "" }], [{ a: 1 }]],
  "unset keywords as null or []": [{ type: "object", properties: [], required: null, description: null }, [{}], [1]],
  "an unset type as an empty string": [{ type: "", properties: { a: string } }, [{ a: "" }], [{ a: 1 }]],
  "const null": [{ const: null }, [null], [0]],
  "references by $id": [object({ a: { $id: "Leaf", ...string }, b: { $ref: "Leaf" } }), [{ b: "" }], [{ b: 1 }]],
  "pointers within a nested $id": [
    { items: { $id: "urn:inner", items: { $ref: "#/$defs/A" }, $defs: { A: string } }, $defs: { A: number } },
    [[["a"]]],
    [[[1]]],
  ],
  "escaped pointers": [{ items: { $ref: "#/$defs/a~1b%20c" }, $defs: { "a/b c": string } }, [["a"]], [[1]]],
  "two definitions of one name": [
    { prefixItems: [{ $ref: "#/a/X" }, { $ref: "#/b/X" }], a: { X: string }, b: { X: number } },
    [["a", 1]],
    [["a", "a"]],
  ],
  "a broken definition that nothing uses": [{ ...string, $defs: { A: { $ref: "#/gone" } } }, ["a"], [1]],
  "$async, which must not turn the verdict into a promise": [{ $async: true, ...string }, ["a"], [1]],
  "properties that every object inherits": [object({ constructor: string }, ["toString"]), [{ toString: 1 }], [{}]],
  "a property named __proto__": [
    object({ ["__proto__"]: string }, [], { additionalProperties: false }),
    [{ ["__proto__"]: "" }],
    [{ ["__proto__"]: 1 }],
  ],
  "decimal steps": [{ multipleOf: 0.01 }, [19.99, 0.07, 1e9 + 0.01], [0.015, 1e-12]],
  "unique objects": [
    { uniqueItems: true },
    [[{ a: 1 }, { a: "1" }]],
    [
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
    ],
  ],
  "3,000 properties": [object(numbered("p", 3000, () => string)), [{ p2999: "" }], [{ p2999: 1 }]],
  "1,000 alternatives": [{ oneOf: Object.values(numbered("", 1000, (n) => ({ const: n }))) }, [999], [1000]],
  "1,000 objects as alternatives": [
    { oneOf: Object.values(numbered("", 1000, (n) => object({ n: { const: n } }))) },
    [{ n: 999 }],
    [{ n: 1000 }],
  ],
  "a ring of 1,000 definitions": [
    {
      $ref: "#/$defs/D0",
      $defs: numbered("D", 1000, (n) => ({ type: "array", items: { $ref: `#/$defs/D${(n + 1) % 1000}` } })),
    },
    [[[[]]]],
    [[[1]]],
  ],
};

function expectVerdicts(schema, accepted, refused) {
  for (const value of accepted) expect(thrownBy(() => validateInput(schema, value))).toBeUndefined();
  for (const value of refused)
    expect(thrownBy(() => validateInput(schema, value))?.message).toMatch(/^Invalid input: (?!checking)/);
}

test.each(Object.entries(CASES))("validates %s, and prints nothing", (_, [schema, accepted, refused]) => {
  const spies = ["log", "warn", "error"].map((method) => vi.spyOn(console, method));
  onTestFinished(() => vi.restoreAllMocks());
  expectVerdicts(schema, accepted, refused);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

test.each([
  [String.raw`^id\:\d+$`, "id:4", "id:x"],
  [String.raw`^\p{L}+$`, "é", "p{L}"],
  [String.raw`^\p{L}+\:\pN$`, "é:4", "é:pN"],
  [String.raw`^[\w-.]+\@x$`, "a-b.c@x", "a,b@x"],
  [String.raw`^[a\-z]$`, "-", "b"],
  ["^{.}$", "{a}", "a"],
  ["^.$", "😀", "ab"],
  [String.raw`\A(?P<c>.)(?P=c)\Z`, "aa", "ab"],
  ["(?i)^abc$", "ABC", "ABD"],
  ["^[[:alpha:]_]+$", "a_B", "a]"],
  [String.raw`^(?=.*\d)(?!.*x).+$`, "a1", "x1"],
  [String.raw`^(\w+)-\1$`, "ab-ab", "ab-ba"],
  [String.raw`^[\x{4e00}-\x{9fa5}]+\x{41}$`, "漢A", "xA"],
  [String.raw`^\U0001F600$`, "😀", "U0001F600"],
  [String.raw`^\p{Han}[\p{IsLatin}\p{sc=Greek}-]\P{Han}$`, "漢éa", "漢é漢"],
  [String.raw`^\p{Print}[\p{Alnum}-_]\p{Alpha}$`, " -é", " .é"],
  [String.raw`^[\p{L}-_][.-\s]\’$`, "é-’", "é/’"],
  [String.raw`^\Qa.[b\E+$`, "a.[bb", "ax[b"],
  ["^[^]]+[]a]$", "ab]", "]b]"],
  ["^[^][a]$", "\na", "ab"],
  [String.raw`^\\x{2}\\Q\\p$`, String.raw`\xx\Q\p`, "xx"],
  [String.raw`^[]?\]$`, "]", "?"],
  ["^a{,2}$", "aa", "aaa"],
  ["^(?i)abc$", "ABC", "xABC"],
  ["(?<!no )way", "a way", "no way"],
])("the pattern %s accepts %s and refuses %s", (pattern, accepted, refused) => {
  expectVerdicts({ type: "string", pattern }, [accepted], [refused]);
});

test.each([
  [{ type: "text" }, 'has an invalid "type"'],
  [object({ a: "string" }), '"#/properties/a" is not a JSON Schema'],
  [{ required: "a" }, 'has an invalid "required"'],
  [{ minimum: "1" }, 'has an invalid "minimum"'],
  [{ pattern: "(" }, "is not a regular expression"],
  [{ not: { $ref: "#/gone" } }, "not in the schema"],
  [{ anyOf: [string, { $ref: "#" }] }, "in a circle"],
  [Array.from({ length: 70 }).reduce((items) => ({ items }), {}), "nests more than 64 levels"],
  [object(numbered("p", 10_000, () => string)), "more than 10000 subschemas"],
  [{ anyOf: Array(1001).fill(string) }, "more than 1000 alternatives"],
])("a broken or oversized schema lets nothing through (%#)", (schema, reason) => {
  const { kind, message } = thrownBy(() => validateInput(schema, {}));
  expect(kind).toBe("invalid_input");
  expect(message).toContain("its input schema is broken");
  expect(message).toContain(reason);
});
