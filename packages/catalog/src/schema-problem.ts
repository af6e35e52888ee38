import { clip, MAX_SCHEMA_DEPTH, type NormalSchema, quote, type Schema, targetOf } from "@x/declarations";
import { toRegExp } from "./pattern.ts";
import { allSubschemas, inPlaceSubschemas } from "./subschemas.ts";

/** Why no value can be checked against a schema, if that is so. */
export function schemaProblem(normal: NormalSchema): string | undefined {
  if (normal.problems.length > 0) return normal.problems.slice(0, 3).join("; ");
  for (const { pattern, patternProperties = {} } of allSubschemas(normal)) {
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
