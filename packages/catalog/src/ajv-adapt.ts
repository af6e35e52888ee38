import type { Keywords, Schema } from "@x/declarations";
import { canonicalJson, type Json } from "@x/protocol";

/** The keyword of a branch that always fails, put before each real one so that a union's errors can be told apart. */
export const BRANCH_MARK = "branchMark";

/** References can repeat work exponentially, and a long list of choices multiplies it, so both are charged for. */
const REFERENCE_STEPS = 200;
const CHOICE_STEPS = 10;
const FREE_CHOICES = 16;

/** Compiling a union takes time by the square of its branches, and marks double them. */
const MAX_MARKED_BRANCHES = 200;
const CONSTANT_KEYWORDS = new Set(["enum", "title", "description"]);

/** One subschema, put in terms of the keywords that `ajvCompile` adds. */
export function adaptForAjv({ $ref, ...schema }: Keywords, explains: boolean): Schema {
  if (schema.enum?.length === 0) return false;
  const lists = [schema.enum, schema.allOf, schema.anyOf, schema.oneOf];
  const choices = lists.reduce((total, list) => total + (list?.length ?? 0), 0);
  if ($ref) schema.link = $ref;
  if ($ref || choices > FREE_CHOICES) schema.charge = REFERENCE_STEPS + choices * CHOICE_STEPS;

  // ajv passes over a property of this name, which would leave it unchecked.
  const proto = Object.getOwnPropertyDescriptor(schema.properties ?? {}, "__proto__");
  if (proto) schema.patternProperties = { ...schema.patternProperties, "^(?:__proto__)$": proto.value };

  for (const keyword of ["anyOf", "oneOf"] as const) {
    const branches = schema[keyword];
    if (!branches) continue;
    const adapted = adaptUnion(keyword, branches, explains);
    schema[keyword] = adapted[keyword];
    if (!adapted[keyword]) schema.allOf = [...(schema.allOf ?? []), adapted];
  }
  return schema;
}

function adaptUnion(keyword: "anyOf" | "oneOf", branches: Schema[], explains: boolean): Keywords {
  const values = branches.flatMap(constantOf);
  if (new Set(values.map(canonicalJson)).size === branches.length) return { enum: values };
  if (!explains) return { [keyword]: branches };
  if (branches.length > MAX_MARKED_BRANCHES) return { not: { not: { [keyword]: branches } } };
  return { [keyword]: branches.flatMap((branch, index) => [{ [BRANCH_MARK]: index }, branch]) };
}

/** The one value of a branch that only gives it a label. */
function constantOf(branch: Schema): Json[] {
  if (typeof branch === "boolean" || branch.enum?.length !== 1) return [];
  return Object.keys(branch).every((keyword) => CONSTANT_KEYWORDS.has(keyword)) ? branch.enum : [];
}
