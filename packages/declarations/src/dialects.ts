import { isJsonObject, type JsonObject } from "@x/protocol";

export interface Dialect {
  idKeyword: "id" | "$id";
  /** Up to draft-07, a `$ref` replaces the keywords beside it. */
  refHidesSiblings: boolean;
}

export function dialectOf({ $schema }: JsonObject): Dialect {
  const draft = Number(/draft-0(\d)/.exec(typeof $schema === "string" ? $schema : "")?.[1]);
  return { idKeyword: draft <= 4 ? "id" : "$id", refHidesSiblings: draft <= 7 };
}

const BOUNDS = [
  ["exclusiveMinimum", "minimum"],
  ["exclusiveMaximum", "maximum"],
] as const;

/**
 * One subschema's keywords in the spelling of 2020-12. Each older or OpenAPI form has just one possible meaning, so it
 * is read whatever `$schema` says: servers often name one draft and write another.
 */
export function modernKeywords(written: JsonObject): Record<string, unknown> {
  const schema: Record<string, unknown> = { ...written };

  if (Array.isArray(schema.items)) {
    schema.prefixItems = schema.items;
    schema.items = schema.additionalItems;
  }
  for (const [exclusive, inclusive] of BOUNDS) {
    if (typeof schema[exclusive] !== "boolean") continue;
    schema[exclusive] = schema[exclusive] ? schema[inclusive] : undefined;
    if (schema[exclusive] !== undefined) schema[inclusive] = undefined;
  }
  if (isJsonObject(schema.dependencies)) {
    const byKeyword = Object.groupBy(Object.entries(schema.dependencies), ([, needs]) =>
      Array.isArray(needs) ? "dependentRequired" : "dependentSchemas",
    );
    for (const [keyword, entries] of Object.entries(byKeyword)) {
      schema[keyword] = { ...Object.fromEntries(entries), ...(schema[keyword] as object) };
    }
  }

  // Draft-03 and Swagger parameters mark a property as required on the property itself.
  if (typeof schema.required === "boolean") schema.required = undefined;
  if (isJsonObject(schema.properties)) {
    const marked = Object.entries(schema.properties).filter(([, each]) => isJsonObject(each) && each.required === true);
    const listed = schema.required ?? [];
    if (marked.length > 0 && Array.isArray(listed)) schema.required = [...listed, ...marked.map(([name]) => name)];
  }

  // Go writes a string that is not set as "".
  if (schema.type === "") schema.type = undefined;
  // Gemini's schemas spell types in capitals.
  if (schema.type !== undefined && schema.type !== null) {
    const types = [schema.type].flat().map((type) => (typeof type === "string" ? type.toLowerCase() : type));
    schema.type = types.includes("any") ? undefined : [...new Set(types)];
  }
  if (schema.const !== undefined) {
    if (schema.enum) schema.allOf = [{ enum: schema.enum }, ...[schema.allOf ?? []].flat()];
    schema.enum = [schema.const];
  }
  if (schema.example !== undefined) schema.examples ??= [schema.example];
  return schema;
}
