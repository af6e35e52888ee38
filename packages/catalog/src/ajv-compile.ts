import { type Keywords, mapSubschemas, type NormalSchema, type Schema } from "@x/declarations";
import type { SchemaValidateFunction, ValidateFunction } from "ajv";
import { loadAjv } from "../lazy.cjs";
import { canonicalJson } from "./canonical.ts";
import { spend } from "./effort.ts";
import { meteredPattern } from "./pattern.ts";

/** The keyword of a branch that always fails, put before each real one so that a union's errors can be told apart. */
export const BRANCH_MARK = "branchMark";

/** References can repeat work exponentially, so each one that is followed is charged for. */
const REFERENCE_STEPS = 200;

/** `verdict` stops at the first error. `explanation` finds them all, with the branches of unions marked. */
export function ajvCompile(normal: NormalSchema, purpose: "verdict" | "explanation"): ValidateFunction {
  const explains = purpose === "explanation";
  // An instance keeps all that it ever compiled, so each schema gets its own and is freed with it.
  const ajv = new (loadAjv().Ajv2020)({
    allErrors: explains,
    verbose: explains,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    strict: false,
    strictNumbers: true,
    logger: false,
    ownProperties: true,
    inlineRefs: false,
    code: { optimize: false, regExp: Object.assign((pattern: string) => meteredPattern(pattern), { code: "" }) },
  });
  const define = (keyword: string, validate: SchemaValidateFunction, type?: "array" | "number"): void => {
    ajv.removeKeyword(keyword).addKeyword({ keyword, validate, errors: false, ...(type && { type }) });
  };
  define("uniqueItems", (unique: boolean, items: unknown[]) => !unique || areDistinct(items), "array");
  define("multipleOf", isMultiple, "number");
  define(BRANCH_MARK, () => false);
  ajv.addKeyword({ keyword: "charge", before: "$ref", errors: false, valid: true, validate: charge });

  const prepare = (schema: Schema): Schema =>
    typeof schema === "boolean" ? schema : adapt(mapSubschemas(schema, prepare), explains);
  const $defs = Object.fromEntries(Object.entries(normal.defs).map(([key, each]) => [key, prepare(each)]));
  const root = prepare(normal.root);
  return ajv.compile(typeof root === "boolean" ? root : { ...root, $defs });
}

function adapt(schema: Keywords, explains: boolean): Schema {
  if (schema.enum?.length === 0) return false;
  if (schema.$ref) schema.charge = REFERENCE_STEPS;
  // ajv passes over a property of this name, which would leave it unchecked.
  const proto = Object.getOwnPropertyDescriptor(schema.properties ?? {}, "__proto__");
  if (proto) schema.patternProperties = { ...schema.patternProperties, "^(?:__proto__)$": proto.value };
  for (const keyword of explains ? (["anyOf", "oneOf"] as const) : []) {
    const branches = schema[keyword];
    if (branches) schema[keyword] = branches.flatMap((branch, index) => [{ [BRANCH_MARK]: index }, branch]);
  }
  return schema;
}

function charge(steps: number): boolean {
  spend(steps);
  return true;
}

/** In linear time, where ajv's own check compares every pair of objects. */
function areDistinct(items: unknown[]): boolean {
  return new Set(items.map(canonicalJson)).size === items.length;
}

/** Allows for binary rounding, by which 19.99 is not quite a multiple of 0.01. */
function isMultiple(step: number, value: number): boolean {
  if (Number.isInteger(step)) return value % step === 0;
  const quotient = value / step;
  return Math.abs(quotient - Math.round(quotient)) <= 4 * Number.EPSILON * Math.abs(quotient);
}
