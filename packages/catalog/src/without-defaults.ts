import { isDeepStrictEqual } from "node:util";
import { isJsonObject, type JsonSchema } from "@x/protocol";

/** Keywords whose keys are names, so a `default` there is a field and not a keyword. */
const NAMING = new Set([
  "properties",
  "patternProperties",
  "dependentSchemas",
  "dependentRequired",
  "$defs",
  "definitions",
]);
const DATA = new Set(["const", "enum", "default", "examples"]);

/** A copy of a schema without its `default`s, except those that `sharedWith` has too, in the same place. */
export function withoutDefaults(schema: JsonSchema, sharedWith?: JsonSchema): JsonSchema {
  return strip(schema, sharedWith, false) as JsonSchema;
}

function strip(node: unknown, other: unknown, naming: boolean): unknown {
  const twin = (key: string | number): unknown => Object(other)[key];
  if (Array.isArray(node)) return node.map((item, index) => strip(item, twin(index), false));
  if (!isJsonObject(node)) return node;
  const kept = Object.entries(node).filter(
    ([key, item]) => naming || key !== "default" || isDeepStrictEqual(item, twin(key)),
  );
  return Object.fromEntries(
    kept.map(([key, item]) => [
      key,
      !naming && DATA.has(key) ? item : strip(item, twin(key), !naming && NAMING.has(key)),
    ]),
  );
}
