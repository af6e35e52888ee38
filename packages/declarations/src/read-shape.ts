import type { Json } from "@x/protocol";
import { DEFS_PREFIX, type Keywords, type NormalSchema, type Schema, targetOf } from "./normal-schema.ts";
import { MAX_SCHEMA_DEPTH, normalizeSchema } from "./normalize.ts";
import { childrenOf, intersection, type Shape, type Shapes, union, withSources } from "./shape.ts";

const OBJECT_KEYWORDS = ["properties", "required", "additionalProperties", "patternProperties"];
const ARRAY_KEYWORDS = ["items", "prefixItems"];

export function readShapes(schema: unknown): Shapes {
  const normal = normalizeSchema(schema);
  const named = new Map(Object.entries(normal.defs).map(([name, each]) => [name, shapeOf(each, normal)]));
  cutAliasLoops(named);
  return { root: shapeOf(normal.root, normal), named };
}

/** `outerTypes` is the `type` of the schemas that apply to the same value as this one. */
function shapeOf(schema: Schema, normal: NormalSchema, outerTypes?: string[]): Shape {
  if (typeof schema === "boolean") return { kind: schema ? "any" : "never" };
  if (schema.unreadable) return { kind: "unknown", sources: [schema] };

  const types = schema.type ?? outerTypes ?? typesOfParts(schema, normal);
  const branch = (each: Schema): Shape => shapeOf(each, normal, types);
  const parts: Shape[] = [
    ...(schema.$ref ? [{ kind: "ref", name: schema.$ref.slice(DEFS_PREFIX.length) } as const] : []),
    ...(schema.allOf ?? []).map(branch),
    ...[schema.anyOf, schema.oneOf].flatMap((branches) => (branches ? [union(branches.map(branch))] : [])),
  ];
  const own = ownShape(schema, normal, types);
  // A bare `type` adds nothing to parts that say more.
  const isBare = !schema.enum && structuredTypes(schema).length === 0;
  const saysNothing = isBare && (!schema.type || parts.some((part) => !admitsAnything(part)));
  return withSources(intersection(saysNothing ? parts : [own, ...parts]), [schema, ...keyRules(schema, normal)]);
}

/** What an object's keys must be. Pydantic refers to the enum that keys a dictionary. */
function keyRules({ propertyNames }: Keywords, normal: NormalSchema): Keywords[] {
  if (typeof propertyNames !== "object") return [];
  const target = propertyNames.$ref ? targetOf(propertyNames.$ref, normal) : false;
  return [propertyNames, target].flatMap((each) => {
    const keys = typeof each === "object" ? (each.enum ?? each.pattern) : undefined;
    return keys === undefined ? [] : [{ keys }];
  });
}

function admitsAnything(shape: Shape): boolean {
  return shape.kind === "any" || (shape.kind === "union" && shape.members.some(admitsAnything));
}

function typesOfParts(schema: Keywords, normal: NormalSchema): string[] | undefined {
  return [{ $ref: schema.$ref }, ...(schema.allOf ?? [])]
    .map((part) => (typeof part === "object" && part.$ref ? targetOf(part.$ref, normal) : part))
    .map((part) => (typeof part === "object" ? part.type : undefined))
    .find(Boolean);
}

function structuredTypes(schema: Keywords): string[] {
  const has = (keyword: string): boolean => keyword in schema;
  return [...(OBJECT_KEYWORDS.some(has) ? ["object"] : []), ...(ARRAY_KEYWORDS.some(has) ? ["array"] : [])];
}

function ownShape(schema: Keywords, normal: NormalSchema, types: string[] | undefined): Shape {
  if (schema.enum) return union(schema.enum.map(literal));
  const untyped = types === undefined;
  const read = (child: Schema): Shape => shapeOf(child, normal);
  const kinds = new Set((types ?? structuredTypes(schema)).map((type) => (type === "integer" ? "number" : type)));
  return union(
    [...kinds].map((kind): Shape => {
      if (kind === "object") return { kind, untyped, ...objectParts(schema, read) };
      if (kind !== "array") return { kind: kind as "string" | "number" | "boolean" | "null" };
      const prefix = (schema.prefixItems ?? []).map(read);
      const minItems = Math.min(prefix.length, Number(schema.minItems ?? 0));
      return { kind, untyped, prefix, minItems, items: read(schema.items ?? true) };
    }),
  );
}

function literal(value: Json): Shape {
  return value === null ? { kind: "null" } : { kind: "literal", value };
}

function objectParts(
  schema: Keywords,
  read: (child: Schema) => Shape,
): Pick<Shape & { kind: "object" }, "fields" | "rest"> {
  const { properties = {}, patternProperties = {} } = schema;
  const required = new Set(schema.required);
  const fields = [...new Set([...Object.keys(properties), ...required])].map((name) => ({
    name,
    required: required.has(name),
    shape: read(Object.hasOwn(properties, name) ? (properties[name] as Schema) : true),
  }));

  // Beside other applicators, `unevaluatedProperties` spares whatever they name.
  const standsAlone = !["$ref", "allOf", "anyOf", "oneOf", "if", "dependentSchemas"].some((each) => each in schema);
  const others = schema.additionalProperties ?? (standsAlone ? schema.unevaluatedProperties : undefined);
  const patterned = Object.entries(patternProperties).map(([keys, each]) => withSources(read(each), [{ keys }]));
  if (patterned.length === 0) return others === undefined ? { fields } : { fields, rest: read(others) };
  return { fields, rest: union(others === false ? patterned : [...patterned, read(others ?? true)]) };
}

/** A name that leads back to itself with no object or array between describes no value, and TypeScript refuses it. */
function cutAliasLoops(named: Map<string, Shape>): void {
  const heights = new Map<string, number>();
  const heightOf = (shape: Shape, depth: number): number => {
    if (shape.kind === "object" || shape.kind === "array") return 0;
    if (shape.kind !== "ref")
      return childrenOf(shape).reduce((max, each) => Math.max(max, 1 + heightOf(each, depth + 1)), 0);
    if (!heights.has(shape.name)) {
      heights.set(shape.name, Number.POSITIVE_INFINITY);
      let height = depth > MAX_SCHEMA_DEPTH ? depth : heightOf(named.get(shape.name) as Shape, depth + 1);
      if (height > MAX_SCHEMA_DEPTH) {
        named.set(shape.name, { kind: "unknown" });
        height = 0;
      }
      heights.set(shape.name, height);
    }
    return 1 + (heights.get(shape.name) as number);
  };
  for (const name of named.keys()) heightOf({ kind: "ref", name }, 0);
}
