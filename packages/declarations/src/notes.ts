import type { Keywords } from "./normal-schema.ts";
import type { Shape } from "./shape.ts";
import { escapeChar, quote } from "./text.ts";

/** What a type cannot say, and a caller needs to know. */
const TAGGED = [
  ...["default", "format", "contentEncoding", "contentMediaType", "pattern", "minLength", "maxLength"],
  ...["minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"],
  ...["minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties", "dependentRequired", "keys"],
  ...["deprecated", "readOnly", "writeOnly", "examples"],
];

/**
 * The comment for a field or a named type. Items, alternatives and map values have no place for a comment of their own,
 * so their notes are gathered here too.
 */
export function notesOf(shape: Shape): string {
  return [...new Set(gather(shape))].join(" ");
}

function gather(shape: Shape): string[] {
  const sources = shape.sources ?? [];
  const own = [...sources.flatMap((source) => source.description || []), ...sources.flatMap(tagsOf)];
  if (shape.kind === "array") {
    const elements = shape.prefix.flatMap((element, index) => labelled(`[${index}]`, element));
    return [...own, ...elements, ...labelled("Items", shape.items)];
  }
  if (shape.kind === "object") return shape.rest ? [...own, ...labelled("Values", shape.rest)] : own;
  if (!("members" in shape)) return own;

  const alternatives = shape.members.filter(({ kind }) => kind !== "null");
  const needsLabels = shape.kind === "union" && alternatives.length > 1;
  return [
    ...own,
    ...shape.members.flatMap((member) => (needsLabels ? labelled(labelOf(member), titled(member)) : gather(member))),
  ];
}

function labelled(label: string, shape: Shape): string[] {
  const notes = notesOf(shape);
  return notes === "" ? [] : [`(${label}: ${notes})`];
}

/** Most titles repeat a name, but that of one choice among several says what its value means. */
function titled(choice: Shape): Shape {
  if (choice.kind !== "literal") return choice;
  const sources = choice.sources?.map((source) => ({ description: source.title as string | undefined, ...source }));
  return { ...choice, sources };
}

function labelOf(shape: Shape): string {
  if (shape.kind === "literal") return quote(shape.value);
  if (shape.kind === "ref") return shape.name;
  if (shape.kind !== "object") return "members" in shape ? "option" : shape.kind;
  const tag = shape.fields.find((field) => field.shape.kind === "literal");
  return tag ? labelOf(tag.shape) : "object";
}

function tagsOf(source: Keywords): string[] {
  const tags = source.type?.includes("integer") && !source.type.includes("number") ? ["@integer"] : [];
  for (const keyword of TAGGED) {
    const value = source[keyword];
    if (value === undefined || isNoise(keyword, value)) continue;
    const isFlag = value === true && keyword !== "default";
    const isBare = typeof value === "string" && keyword !== "default" && /^[!-~]+$/.test(value);
    tags.push(isFlag ? `@${keyword}` : `@${keyword} ${isBare ? value : exactly(value)}`);
  }
  return tags;
}

/** A comment's runs of white space are collapsed, which would change a value. */
function exactly(value: unknown): string {
  return quote(value).replace(/[^\S ]|(?<= ) /g, escapeChar);
}

/** Zod bounds every integer by the safe range, which no caller needs to be told. */
function isNoise(keyword: string, value: unknown): boolean {
  if (keyword === "default") return false;
  return value === false || (typeof value === "number" && Math.abs(value) === Number.MAX_SAFE_INTEGER);
}
