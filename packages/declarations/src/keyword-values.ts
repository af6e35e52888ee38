import { isJsonObject, MAX_JSON_DEPTH } from "@x/protocol";

type Test = (value: unknown) => boolean;

const TYPES: unknown[] = ["string", "number", "integer", "boolean", "null", "array", "object"];

const isString: Test = (value) => typeof value === "string";
const isBoolean: Test = (value) => typeof value === "boolean";
const isCount: Test = (value) => Number.isInteger(value) && (value as number) >= 0;
const isNames: Test = (value) => Array.isArray(value) && value.every(isString);
const isValues: Test = (value) => Array.isArray(value) && isJson(value);

/** The keywords that constrain a value and hold no subschema, with what each must hold. */
export const ASSERTIONS: ReadonlyMap<string, Test> = new Map<string, Test>([
  ["type", (value) => (value as unknown[]).length > 0 && (value as unknown[]).every((type) => TYPES.includes(type))],
  ["enum", isValues],
  ["required", isNames],
  ["dependentRequired", (value) => isJsonObject(value) && Object.values(value).every(isNames)],
  ["pattern", isString],
  ["uniqueItems", isBoolean],
  ["multipleOf", (value) => Number.isFinite(value) && (value as number) > 0],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"].map((name) => [name, Number.isFinite] as const),
  ...["Length", "Items", "Contains", "Properties"].flatMap((what) => [
    [`min${what}`, isCount] as const,
    [`max${what}`, isCount] as const,
  ]),
]);

/** The keywords that only inform. One that holds the wrong kind of value is dropped, and harms nothing. */
export const ANNOTATIONS: ReadonlyMap<string, Test> = new Map<string, Test>([
  ["description", isString],
  ["title", isString],
  ["format", isString],
  ["contentEncoding", isString],
  ["contentMediaType", isString],
  ["default", (value) => isJson(value)],
  ["examples", isValues],
  ["deprecated", isBoolean],
  ["readOnly", isBoolean],
  ["writeOnly", isBoolean],
]);

/** A plain object, unlike an instance of a class such as a Zod schema. It may come from another realm. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (!isJsonObject(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

function isJson(value: unknown, depth: number = MAX_JSON_DEPTH): boolean {
  if (typeof value !== "object") return isString(value) || isBoolean(value) || Number.isFinite(value);
  if (value === null) return true;
  if (depth === 0 || !(Array.isArray(value) || isPlainObject(value))) return false;
  return Object.values(value).every((child) => isJson(child, depth - 1));
}
