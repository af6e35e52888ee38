import { isJsonObject } from "@x/protocol";
import type { JSONSchema, Options } from "json-schema-to-typescript";
import { notesOf } from "./notes.ts";
import type { ArrayForm, ObjectForm, Shape } from "./shape.ts";
import { docComment, propertyKey, quote } from "./text.ts";

/** An input type must admit all that its schema does. An output type must be readable without casts. */
export type Role = "input" | "output";

const OPTIONS: Partial<Options> = {
  $refOptions: { resolve: { external: false, file: false, http: false } },
  additionalProperties: false,
  bannerComment: "",
  declarationStyle: "type",
};

const JSON_TYPES = ["object", "array", "string", "number", "boolean", "null"];
/** Object types that have no property of their own name still inherit these, which an optional field must allow for. */
const INHERITED = new Set(Object.getOwnPropertyNames(Object.prototype));

/**
 * A shape as a TypeScript type with no layout. The generator sees a schema of our own making, in which every piece of a
 * server's text is a numbered placeholder, so nothing that a server writes can become code.
 */
export async function typeText(shape: Shape, role: Role, nameOf: (name: string) => string): Promise<string> {
  const { compile } = await import("json-schema-to-typescript");
  const builder = new SchemaBuilder(role, nameOf);
  const source = await compile(builder.schema(shape, true), "T", OPTIONS);
  return source
    .replace(/^export type T =|\s+/g, "")
    .replace(/;(?=\}|$)/g, "")
    .replace(/\$(\d+)\$(\??)/g, (_, index: string, optional: string) => builder.texts[Number(index)] + optional);
}

class SchemaBuilder {
  readonly texts: string[] = [];
  readonly #placeholders = new Map<string, string>();
  readonly #role: Role;
  readonly #nameOf: (name: string) => string;

  constructor(role: Role, nameOf: (name: string) => string) {
    this.#role = role;
    this.#nameOf = nameOf;
  }

  schema(shape: Shape, isRoot = false): JSONSchema {
    switch (shape.kind) {
      case "any":
        return { tsType: this.#role === "input" ? "unknown" : "any" };
      case "unknown":
      case "never":
        return { tsType: shape.kind };
      case "literal": {
        const { value } = shape;
        if (typeof value !== "object") return { tsType: this.#hold(quote(value)) };
        return { tsType: this.#hold(isJsonObject(value) && Object.keys(value).length === 0 ? "{}" : quote(value)) };
      }
      case "ref":
        return { tsType: this.#hold(this.#nameOf(shape.name)) };
      case "union":
        return { anyOf: shape.members.map((member) => this.schema(member, isRoot)) };
      case "intersection":
        return { allOf: shape.members.map((member) => this.schema(member, isRoot)) };
      case "array":
      case "object": {
        const schema = shape.kind === "array" ? this.#array(shape) : this.#object(shape);
        if (!shape.untyped || isRoot || this.#role === "output") return schema;
        const others = JSON_TYPES.filter((type) => type !== shape.kind).map((type) => ({ type }) as JSONSchema);
        return { anyOf: [schema, ...others] };
      }
      default:
        return { type: shape.kind };
    }
  }

  #array({ prefix, minItems, items }: ArrayForm): JSONSchema {
    if (prefix.length === 0) return { type: "array", items: this.schema(items) };
    const additionalItems = items.kind === "never" ? false : this.schema(items);
    return { type: "array", items: prefix.map((each) => this.schema(each)), minItems, additionalItems };
  }

  #object({ fields, rest }: ObjectForm): JSONSchema {
    const properties: Record<string, JSONSchema> = {};
    const required: string[] = [];
    for (const field of fields) {
      const key = this.#hold(docComment(notesOf(field.shape)) + propertyKey(field.name));
      const schema = this.schema(field.shape);
      const isInherited = this.#role === "input" && !field.required && INHERITED.has(field.name);
      properties[key] = isInherited ? { anyOf: [schema, { tsType: "Function" }] } : schema;
      if (field.required) required.push(key);
    }
    const schema: JSONSchema = { type: "object", properties, required };

    if (rest?.kind === "never") return fields.length > 0 ? schema : { tsType: "{}" };
    // A reply is never an object literal, so its type admits more fields anyway, and still catches a misspelt one.
    if (!rest && this.#role === "output" && fields.length > 0) return schema;
    if (!rest || rest.kind === "any") return { ...schema, additionalProperties: { tsType: "any" } };
    if (fields.length === 0) return { ...schema, additionalProperties: this.schema(rest) };
    // TypeScript wants an index signature to cover the named fields too. Repeating their types would grow without bound.
    return { ...schema, additionalProperties: { tsType: "any" } };
  }

  #hold(text: string): string {
    let placeholder = this.#placeholders.get(text);
    if (placeholder === undefined) {
      placeholder = `$${this.texts.push(text) - 1}$`;
      this.#placeholders.set(text, placeholder);
    }
    return placeholder;
  }
}
