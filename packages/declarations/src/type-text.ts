import type { JSONSchema, Options } from "json-schema-to-typescript";
import { notesOf } from "./notes.ts";
import type { ArrayForm, ObjectForm, Shape } from "./shape.ts";
import { docComment, propertyKey, quote } from "./text.ts";

/** An input type must admit all that its schema does. An output type must be readable without casts. */
export type Role = "input" | "output";

export interface TypeContext {
  role: Role;
  nameOf: (name: string) => string;
  /** A whole input is taken to be an object if its schema has properties, even when it has no `type`. */
  isRoot: boolean;
}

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
export async function typeText(shape: Shape, { role, nameOf, isRoot }: TypeContext): Promise<string> {
  const { compile } = await import("json-schema-to-typescript");
  const builder = new SchemaBuilder(role, nameOf);
  const source = await compile(builder.schema(shape, isRoot), "T", OPTIONS).catch(() => "unknown");
  return source
    .replace(/^export type T =|\s+/g, "")
    .replace(/;(?=\}|$)|(?<=^|[:(,[])[|&]/g, "")
    .replace(/\$(\d+)\$/g, (_, index: string) => builder.texts[Number(index)] as string);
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
      case "literal":
        return { tsType: this.#hold(quote(shape.value)) };
      case "ref":
        return { tsType: this.#hold(this.#nameOf(shape.name)) };
      case "union":
        return this.#union(shape.members, isRoot);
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
    const others = this.#otherFields(rest, fields.length > 0);
    if (others) {
      const key = this.#hold("[k:string]");
      properties[key] = others;
      required.push(key);
    }
    return others || fields.length > 0 ? { type: "object", properties, required } : { tsType: this.#hold("{}") };
  }

  /** The type of the index signature, if there is one. */
  #otherFields(rest: Shape | undefined, hasFields: boolean): JSONSchema | undefined {
    if (rest?.kind === "never") return undefined;
    // A reply is never an object literal, so its type admits more fields anyway, and still catches a misspelt one.
    if (!rest && hasFields && this.#role === "output") return undefined;
    const any = { tsType: this.#hold("any") };
    if (!rest || rest.kind === "any") return any;
    // TypeScript wants it to cover the named fields too, and repeating their types would double the text at each level.
    return hasFields ? { anyOf: [this.schema(rest), any] } : this.schema(rest);
  }

  /** An enum can have thousands of values, which the generator would compare in pairs. Two members get the brackets. */
  #union(members: Shape[], isRoot: boolean): JSONSchema {
    const texts = members.flatMap((member) => (member.kind === "literal" ? quote(member.value) : []));
    const [first, ...others] = new Set(texts);
    const literals = [first, others.join("|")].flatMap((text) => (text ? { tsType: this.#hold(text) } : []));
    const rest = members.filter(({ kind }) => kind !== "literal").map((member) => this.schema(member, isRoot));
    return { anyOf: [...literals, ...rest] };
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
