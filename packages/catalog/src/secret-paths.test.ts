import { expect, test } from "vitest";
import { object, string, tool } from "../test/tools.ts";
import { Catalog } from "./catalog.ts";

const password = { ...string, format: "password" };
const login = object({ user: string, pin: password, next: { $ref: "#/$defs/login" } });

test.each([
  ["no mark", object({ password: string }), { password: "x" }, []],
  [
    "format and writeOnly",
    object({ a: password, b: { writeOnly: true }, c: password }),
    { a: "x", b: { deep: 1 } },
    [["a"], ["b"]],
  ],
  ["a recursive $ref", { $ref: "#/$defs/login" }, { user: "u", next: { pin: "1" } }, [["next", "pin"]]],
  [
    "a mark beside a draft-07 $ref",
    object({ a: { $ref: "#/$defs/login", writeOnly: true } }, [], {
      $schema: "http://json-schema.org/draft-07/schema#",
    }),
    { a: {} },
    [["a"]],
  ],
  [
    "any branch",
    { allOf: [object({ a: { anyOf: [password, { type: "null" }] } })], oneOf: [string, login] },
    { a: "x", pin: "1" },
    [["a"], ["pin"]],
  ],
  ["nullable", object({ a: { ...password, nullable: true } }), { a: "x" }, [["a"]]],
  ["items", { items: login }, [{ user: "u" }, { pin: "1" }], [[1, "pin"]]],
  ["tuples", { items: [string, password] }, ["u", "p", "z"], [[1]]],
  [
    "additionalProperties",
    object({ open: string }, [], { additionalProperties: password }),
    { open: "x", constructor: "y" },
    [["constructor"]],
  ],
  ["patternProperties", { patternProperties: { _key$: password } }, { api_key: "x", name: "y" }, [["api_key"]]],
  ["invalid input", login, { pin: [1234], next: 5 }, [["pin"]]],
  ["a part that cannot be read", object({ a: { $ref: "./secret.json" }, b: string }), { a: "x", b: "y" }, [["a"]]],
])("finds the secrets of a schema with %s", (_, schema, input, paths) => {
  expect(new Catalog([tool("t", { ...schema, $defs: { login } })]).secretPaths("t", input)).toEqual(paths);
});
