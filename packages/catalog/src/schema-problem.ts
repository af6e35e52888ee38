import { clip, MAX_SCHEMA_DEPTH, type NormalSchema, quote, type Schema, targetOf } from "@x/declarations";
import { toRegExp } from "./pattern-syntax.ts";
import { allSubschemas, inPlaceSubschemas } from "./subschemas.ts";

/** ajv nests a block for each alternative, and a few thousand overflow its stack. */
const MAX_ALTERNATIVES = 1_000;

/** Why no value can be checked against a schema, if that is so. */
export function schemaProblem(normal: NormalSchema): string | undefined {
  if (normal.problems.length > 0) return normal.problems.slice(0, 3).join("; ");
  for (const { anyOf = [], oneOf = [], pattern, patternProperties = {} } of allSubschemas(normal)) {
    if (Math.max(anyOf.length, oneOf.length) > MAX_ALTERNATIVES)
      return `it has a union of more than ${MAX_ALTERNATIVES} alternatives`;
    const patterns = [...Object.keys(patternProperties), ...(typeof pattern === "string" ? [pattern] : [])];
    const invalid = patterns.find((each) => !toRegExp(each));
    if (invalid !== undefined) return `the pattern ${quote(clip(invalid, 100))} is not a regular expression`;
  }
  return hasEndlessReference(normal) ? "its references lead round in a circle, or on for too long" : undefined;
}

/** Whether checking one value could follow references for ever without moving into the value. */
function hasEndlessReference(normal: NormalSchema): boolean {
  const finite = new Set<Schema>();
  const isEndless = (schema: Schema, depth: number): boolean => {
    if (typeof schema === "boolean" || finite.has(schema)) return false;
    if (depth > 2 * MAX_SCHEMA_DEPTH) return true;
    const next = [...inPlaceSubschemas(schema), ...(schema.$ref ? [targetOf(schema.$ref, normal)] : [])];
    if (next.some((each) => isEndless(each, depth + 1))) return true;
    finite.add(schema);
    return false;
  };
  return Object.values(normal.defs).some((schema) => isEndless(schema, 0));
}
