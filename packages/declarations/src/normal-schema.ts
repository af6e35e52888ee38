import type { Json } from "@x/protocol";

export type Schema = boolean | Keywords;

/** One subschema in normal form, which is JSON Schema 2020-12 with a single way to say each thing. */
export interface Keywords {
  /** Always `#/$defs/` and a key of `NormalSchema.defs`. */
  $ref?: string;
  /** Stands in for a part that could not be read. */
  unreadable?: true;
  type?: string[];
  enum?: Json[];
  required?: string[];
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema;
  unevaluatedProperties?: Schema;
  propertyNames?: Schema;
  dependentSchemas?: Record<string, Schema>;
  prefixItems?: Schema[];
  items?: Schema;
  unevaluatedItems?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  description?: string;
  default?: Json;
  [keyword: string]: unknown;
}

export interface NormalSchema {
  root: Schema;
  /** The targets of the references that `root` can reach, and nothing else. */
  defs: Record<string, Schema>;
  /** Why the schema cannot be relied on for validation. Empty when it can. */
  problems: string[];
}

export const DEFS_PREFIX = "#/$defs/";

export const SCHEMA_KEYWORDS: ReadonlySet<string> = new Set([
  ...["additionalProperties", "unevaluatedProperties", "propertyNames"],
  ...["items", "unevaluatedItems", "contains"],
  ...["not", "if", "then", "else"],
]);
export const SCHEMA_LIST_KEYWORDS: ReadonlySet<string> = new Set(["allOf", "anyOf", "oneOf", "prefixItems"]);
export const SCHEMA_MAP_KEYWORDS: ReadonlySet<string> = new Set([
  "properties",
  "patternProperties",
  "dependentSchemas",
]);

export function targetOf(ref: string, { defs }: NormalSchema): Schema {
  return defs[ref.slice(DEFS_PREFIX.length)] as Schema;
}

/** A copy of `schema` with each direct subschema replaced. */
export function mapSubschemas(schema: Keywords, replace: (child: Schema, keyword: string) => Schema): Keywords {
  const copy = { ...schema };
  for (const [keyword, value] of Object.entries(schema)) {
    if (SCHEMA_KEYWORDS.has(keyword)) copy[keyword] = replace(value as Schema, keyword);
    else if (SCHEMA_LIST_KEYWORDS.has(keyword))
      copy[keyword] = (value as Schema[]).map((each) => replace(each, keyword));
    else if (SCHEMA_MAP_KEYWORDS.has(keyword)) {
      const entries = Object.entries(value as Record<string, Schema>);
      copy[keyword] = Object.fromEntries(entries.map(([key, each]) => [key, replace(each, keyword)]));
    }
  }
  return copy;
}
