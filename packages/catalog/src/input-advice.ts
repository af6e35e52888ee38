import { clip, isIdentifier, quote } from "@x/declarations";
import type { ErrorObject } from "ajv";
import type { Mismatch } from "./mismatches.ts";
import { similarNames } from "./suggest.ts";

const MAX_SHOWN = 5;
const MAX_PHRASE_LENGTH = 300;

/** What a model should change. It names fields and quotes the schema, and never a value from the input. */
export function inputAdvice(mismatches: readonly Mismatch[]): string {
  if (mismatches.length === 0) return "it does not match the schema";
  const shown = new Set(mismatches.slice(0, MAX_SHOWN).map(adviceFor));
  if (mismatches.length > MAX_SHOWN) shown.add(`and ${mismatches.length - MAX_SHOWN} more`);
  return [...shown].join("; ");
}

function adviceFor(mismatch: Mismatch): string {
  const [error] = mismatch;
  const { keyword, params, instancePath } = error;
  const field = (key?: string): string => fieldName(instancePath, key);
  switch (keyword) {
    case "required":
      return `${either(mismatch.map((each) => field(each.params.missingProperty)))} is required`;
    case "dependentRequired":
      return `${field(params.missingProperty)} is required along with ${field(params.property)}`;
    case "additionalProperties":
    case "unevaluatedProperties": {
      const key: string = params.additionalProperty ?? params.unevaluatedProperty;
      const [meant] = similarNames(key, Object.keys(error.parentSchema?.properties ?? {}));
      return `${field(key)} is not a known field${meant === undefined ? "" : ` (did you mean ${field(meant)}?)`}`;
    }
    case "propertyNames":
      return `${field(params.propertyName)} is not an allowed key`;
    case "type":
    case "enum":
      return `${field()} must be ${either(mismatch.flatMap(expected))}${actual(mismatch)}`;
    default:
      return `${field()} ${clip(requirement(error), MAX_PHRASE_LENGTH)}`;
  }
}

function requirement({ keyword, params, schema, message }: ErrorObject): string {
  if (keyword === "false schema") return "is not allowed";
  if (keyword === "not") return "has a form that the schema rules out";
  if (keyword === "oneOf") return "must match exactly one of its alternatives";
  if (keyword === "uniqueItems") return "must not repeat an item";
  if (keyword === "multipleOf") return `must be a multiple of ${schema}`;
  if (keyword === "pattern") return `must match the pattern ${quote(params.pattern)}`;
  return String(message).replace("NOT", "not");
}

function expected({ keyword, params }: ErrorObject): string[] {
  return keyword === "enum" ? params.allowedValues.map(quote) : [params.type].flat().map(withArticle);
}

function actual(mismatch: Mismatch): string {
  if (mismatch.some(({ keyword }) => keyword === "enum")) return "";
  const [{ data }] = mismatch;
  if (typeof data === "number" && !Number.isInteger(data)) return Number.isFinite(data) ? ", not a fraction" : "";
  return `, not ${withArticle(data === null ? "null" : Array.isArray(data) ? "array" : typeof data)}`;
}

function withArticle(type: string): string {
  if (type === "null" || type === "undefined") return type;
  return `${/^[aio]/.test(type) ? "an" : "a"} ${type}`;
}

function either(options: string[]): string {
  return clip([...new Set(options)].join(" or "), MAX_PHRASE_LENGTH);
}

/** A JSON Pointer as a program would write it, such as `items[0].sku`. */
function fieldName(pointer: string, last?: string): string {
  const keys = pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const steps = [...keys, ...(last === undefined ? [] : [last])].map((key) => {
    if (/^\d{1,9}$/.test(key)) return `[${key}]`;
    return isIdentifier(key) && key.length <= 60 ? `.${key}` : `[${quote(clip(key, 60))}]`;
  });
  const path = clip(steps.join(""), MAX_PHRASE_LENGTH);
  return path.startsWith(".") ? path.slice(1) : `input${path}`;
}
