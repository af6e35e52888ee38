import type { Json } from "@x/protocol";
import type { Keywords } from "./normal-schema.ts";

/** What a type can say of a schema. It admits at least every value that the schema does. */
export type Shape = Form & {
  /** The subschemas that it was read from, outermost first, for their descriptions and constraints. */
  sources?: Keywords[];
};

export type Form =
  /** `any` is a schema that allows everything, and `unknown` one that could not be read. */
  | { kind: "any" | "unknown" | "never" | "string" | "number" | "boolean" | "null" }
  | { kind: "literal"; value: Json }
  | { kind: "ref"; name: string }
  | { kind: "union" | "intersection"; members: Shape[] }
  | ArrayForm
  | ObjectForm;

export interface ArrayForm {
  kind: "array";
  prefix: Shape[];
  /** How many of `prefix` must be there. */
  minItems: number;
  items: Shape;
  /** The schema has keywords for arrays but no `type`, so it admits other values too. */
  untyped: boolean;
}

export interface ObjectForm {
  kind: "object";
  fields: Field[];
  /** The type of other properties. Absent when the schema does not mention them. */
  rest?: Shape;
  untyped: boolean;
}

export interface Field {
  name: string;
  required: boolean;
  shape: Shape;
}

/** A schema's shape, with the shapes that it refers to by name. */
export interface Shapes {
  root: Shape;
  named: Map<string, Shape>;
}

/** `shape` as it stands in a place that has descriptions or constraints of its own. */
export function withSources(shape: Shape, outer: readonly Keywords[] = []): Shape {
  return outer.length === 0 ? shape : { ...shape, sources: [...outer, ...(shape.sources ?? [])] };
}

export function union(all: Shape[]): Shape {
  const members = all.filter(({ kind, sources }) => kind !== "never" || sources);
  const [first = { kind: "never" }] = members;
  return members.length > 1 ? { kind: "union", members } : first;
}

export function intersection(all: Shape[]): Shape {
  const members = all.filter(({ kind }) => kind !== "any");
  const [first = { kind: "any" }] = members;
  const sources = all.flatMap((each) => (each.kind === "any" ? (each.sources ?? []) : []));
  return withSources(members.length > 1 ? { kind: "intersection", members } : first, sources);
}

export function childrenOf(shape: Shape): Shape[] {
  if (shape.kind === "array") return [...shape.prefix, shape.items];
  if (shape.kind === "object")
    return [...shape.fields.map((field) => field.shape), ...(shape.rest ? [shape.rest] : [])];
  return "members" in shape ? shape.members : [];
}

/** The properties that a shape names at its top level, through references, unions and intersections. */
export function fieldsOf(shape: Shape, named: Shapes["named"], known = new Map<Shape, Field[]>()): Field[] {
  if (shape.kind === "object") return shape.fields;
  const remembered = known.get(shape);
  if (remembered) return remembered;

  const members = shape.kind === "ref" ? [named.get(shape.name) as Shape] : "members" in shape ? shape.members : [];
  const lists = members.map((member) => fieldsOf(member, named, known)).filter((list) => list.length > 0);
  const needed = shape.kind === "union" ? lists.length : 1;
  const fields = [...Map.groupBy(lists.flat(), (field) => field.name)].map(([name, same]) => ({
    name,
    required: same.filter((field) => field.required).length >= needed,
    shape: (same.find((field) => field.shape.kind !== "any") ?? (same[0] as Field)).shape,
  }));
  known.set(shape, fields);
  return fields;
}
