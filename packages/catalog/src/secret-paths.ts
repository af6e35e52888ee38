import { type Keywords, type NormalSchema, type Schema, targetOf } from "@x/declarations";
import { MAX_JSON_DEPTH } from "@x/protocol";
import { Effort } from "./effort.ts";
import { meteredPattern, type Pattern } from "./pattern.ts";
import { toRegExp } from "./pattern-syntax.ts";
import { allSubschemas, inPlaceSubschemas } from "./subschemas.ts";

export type Path = (string | number)[];

export type SecretFinder = (input: unknown) => Path[];

/** Errs towards hiding: a value is secret if any branch that might apply to it says so. */
export function secretFinder(normal: NormalSchema): SecretFinder {
  if (!allSubschemas(normal).some(isSecret)) return () => [];

  const effort = new Effort();
  const patterns = new Map<string, Pattern | undefined>();
  const mayMatch = (source: string, key: string): boolean | undefined => {
    if (!patterns.has(source)) patterns.set(source, toRegExp(source) && meteredPattern(source));
    return patterns.get(source)?.test(key);
  };

  const find = (input: unknown): Path[] => {
    const found: Path[] = [];
    const visit = (value: unknown, schemas: Schema[], path: Path): void => {
      const applying = withInPlace(schemas, normal);
      if (applying.length === 0 || value === undefined) return;
      if (applying.some(isSecret) || path.length > MAX_JSON_DEPTH) found.push(path);
      else if (typeof value === "object" && value !== null) {
        for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
          const below = applying.flatMap((schema) =>
            typeof key === "number" ? itemSchemas(schema, key) : propertySchemas(schema, key, mayMatch),
          );
          visit(child, below, [...path, key]);
        }
      }
    };
    visit(input, [normal.root], []);
    return found;
  };
  return (input) => effort.bound(find, input) ?? [[]];
}

/** A part that could not be read may have said that it was secret. */
function isSecret(schema: Keywords): boolean {
  return schema.writeOnly === true || schema.format === "password" || schema.unreadable === true;
}

function withInPlace(schemas: Schema[], normal: NormalSchema): Keywords[] {
  const all = new Set(schemas);
  for (const schema of all) {
    if (typeof schema === "boolean") continue;
    if (schema.$ref) all.add(targetOf(schema.$ref, normal));
    for (const each of inPlaceSubschemas(schema)) all.add(each);
  }
  return [...all].filter((schema) => typeof schema === "object");
}

function itemSchemas(schema: Keywords, index: number): Schema[] {
  const own = schema.prefixItems?.[index] ?? schema.items ?? schema.unevaluatedItems ?? true;
  return [own, (schema.contains as Schema | undefined) ?? true];
}

function propertySchemas(
  { properties = {}, patternProperties = {}, additionalProperties, unevaluatedProperties }: Keywords,
  key: string,
  mayMatch: (pattern: string, key: string) => boolean | undefined,
): Schema[] {
  const schemas = Object.entries(patternProperties)
    .filter(([pattern]) => mayMatch(pattern, key) !== false)
    .map(([, schema]) => schema);
  if (Object.hasOwn(properties, key)) schemas.push(properties[key] as Schema);
  return schemas.length > 0 ? schemas : [additionalProperties ?? unevaluatedProperties ?? true];
}
