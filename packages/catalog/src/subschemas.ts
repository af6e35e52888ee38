import { type Keywords, mapSubschemas, type NormalSchema, type Schema } from "@x/declarations";

/** Every subschema that has keywords, outer ones first. References are not followed, since each target is listed too. */
export function allSubschemas({ root, defs }: NormalSchema): Keywords[] {
  const found: Keywords[] = [];
  const add = (schema: Schema): Schema => {
    if (typeof schema === "object") found.push(schema);
    return schema;
  };
  [root, ...Object.values(defs)].forEach(add);
  for (const schema of found) mapSubschemas(schema, add);
  return found;
}

/** The subschemas that apply to the same value as `schema` does, apart from the target of its `$ref`. */
export function inPlaceSubschemas(schema: Keywords): Schema[] {
  const { allOf = [], anyOf = [], oneOf = [], dependentSchemas = {} } = schema;
  const single = ["not", "if", "then", "else"].flatMap<Schema>(
    (keyword) => (schema[keyword] as Schema | undefined) ?? [],
  );
  return [...allOf, ...anyOf, ...oneOf, ...Object.values<Schema>(dependentSchemas), ...single];
}
