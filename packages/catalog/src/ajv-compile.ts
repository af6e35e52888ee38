import { DEFS_PREFIX, mapSubschemas, type NormalSchema, type Schema, targetOf } from "@x/declarations";
import { canonicalJson } from "@x/protocol";
import type { KeywordDefinition, ValidateFunction } from "ajv";
import { loadAjv, loadAjvRef } from "../lazy.cjs";
import { adaptForAjv, BRANCH_MARK } from "./ajv-adapt.ts";
import { spend } from "./effort.ts";
import { meteredPattern } from "./pattern.ts";
import { allSubschemas } from "./subschemas.ts";

/** To stop at the first error, ajv nests a block for each subschema, and too many of them overflow its stack. */
const MAX_NESTED_SUBSCHEMAS = 500;

/** The last two give errors in full, with the branches of unions marked. */
export type Purpose = "verdict" | "first error" | "all errors";

export function ajvCompile(normal: NormalSchema, purpose: Purpose): ValidateFunction {
  const explains = purpose !== "verdict";
  const subschemas = allSubschemas(normal);
  // An instance keeps all that it ever compiled, so each schema gets its own and is freed with it.
  const ajv = new (loadAjv().Ajv2020)({
    allErrors: purpose === "all errors" || subschemas.length > MAX_NESTED_SUBSCHEMAS,
    verbose: explains,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    strict: false,
    strictNumbers: true,
    logger: false,
    ownProperties: true,
    code: { optimize: false, regExp: Object.assign((pattern: string) => meteredPattern(pattern), { code: "" }) },
  });
  ajv.opts.unevaluated = subschemas.some((each) => "unevaluatedProperties" in each || "unevaluatedItems" in each);

  const targets = new Map(Object.keys(normal.defs).map((key) => [DEFS_PREFIX + key, {} as Target]));
  for (const definition of [linkKeyword(targets), ...KEYWORDS]) {
    ajv.removeKeyword(definition.keyword as string).addKeyword(definition);
  }
  const prepare = (schema: Schema): Schema =>
    typeof schema === "boolean" ? schema : adaptForAjv(mapSubschemas(schema, prepare), explains);
  for (const [ref, target] of targets) target.validate = ajv.compile(prepare(targetOf(ref, normal)));
  return ajv.compile(prepare(normal.root));
}

interface Target {
  validate?: ValidateFunction;
}

/**
 * In place of `$ref`, whose target ajv compiles recursively: the graph of a large API would overflow the stack. This
 * one finds its target when it runs, so targets are compiled one after another.
 */
function linkKeyword(targets: Map<string, Target>): KeywordDefinition {
  return {
    keyword: "link",
    before: "$ref",
    code(context) {
      const target = context.gen.scopeValue("wrapper", { ref: targets.get(context.schema) });
      loadAjvRef().callRef(context, loadAjv()._`${target}.validate`);
    },
  };
}

const KEYWORDS: KeywordDefinition[] = [
  { keyword: "charge", before: "link", errors: false, valid: true, validate: charge },
  { keyword: "uniqueItems", type: "array", errors: false, validate: areDistinct },
  { keyword: "multipleOf", type: "number", errors: false, validate: isMultiple },
  { keyword: BRANCH_MARK, errors: false, validate: () => false },
];

function charge(steps: number): boolean {
  spend(steps);
  return true;
}

/** In linear time, where ajv's own check compares every pair of objects. */
function areDistinct(required: boolean, items: unknown[]): boolean {
  return !required || new Set(items.map(canonicalJson)).size === items.length;
}

/** Allows for binary rounding, by which 19.99 is not quite a multiple of 0.01. */
function isMultiple(step: number, value: number): boolean {
  if (Number.isInteger(step)) return value % step === 0;
  const quotient = value / step;
  return Math.abs(quotient - Math.round(quotient)) <= 4 * Number.EPSILON * Math.abs(quotient);
}
