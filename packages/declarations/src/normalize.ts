import { isJsonObject, type JsonObject } from "@x/protocol";
import { type Dialect, dialectOf, modernKeywords } from "./dialects.ts";
import { ANNOTATIONS, ASSERTIONS, isPlainObject } from "./keyword-values.ts";
import {
  DEFS_PREFIX,
  type Keywords,
  type NormalSchema,
  SCHEMA_KEYWORDS,
  SCHEMA_LIST_KEYWORDS,
  SCHEMA_MAP_KEYWORDS,
  type Schema,
} from "./normal-schema.ts";
import { type Located, References, ROOT_BASE } from "./references.ts";
import { clip, quote } from "./text.ts";

/** Counted over what the root can reach. */
export const MAX_SUBSCHEMAS = 10_000;
export const MAX_SCHEMA_DEPTH = 64;

const UNREADABLE: Keywords = Object.freeze({ unreadable: true });

class TooLarge extends Error {}

/**
 * Reads a schema of any dialect into the one form that types, validation and masking all work from, so that they cannot
 * disagree. Unknown keywords are dropped. It never throws, and never reads a file or a URL.
 */
export function normalizeSchema(schema: unknown): NormalSchema {
  try {
    return new Normalizer(isJsonObject(schema) ? schema : {}).run(schema);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    return { root: UNREADABLE, defs: {}, problems: [error.message] };
  }
}

class Normalizer {
  readonly #dialect: Dialect;
  readonly #references: References;
  readonly #problems: string[] = [];
  /** Filled while it is read, so a long chain of references needs no recursion. */
  readonly #targets = new Map<unknown, Located & { key: string; ref: string }>();
  readonly #keyUses = new Map<string, number>();
  #count = 0;

  constructor(document: JsonObject) {
    this.#dialect = dialectOf(document);
    this.#references = new References(document, this.#dialect.idKeyword);
  }

  run(document: unknown): NormalSchema {
    const root = this.#read(document, ROOT_BASE, "#", 0);
    const defs: Record<string, Schema> = {};
    for (const { key, schema, base, ref } of this.#targets.values()) defs[key] = this.#read(schema, base, ref, 0);
    return { root, defs, problems: this.#problems };
  }

  #read(written: unknown, outerBase: string, at: string, depth: number): Schema {
    if (++this.#count > MAX_SUBSCHEMAS) throw new TooLarge(`it has more than ${MAX_SUBSCHEMAS} subschemas`);
    if (depth > MAX_SCHEMA_DEPTH) throw new TooLarge(`it nests more than ${MAX_SCHEMA_DEPTH} levels deep`);
    if (typeof written === "boolean") return written;
    if (!isPlainObject(written)) return this.#fault(at, "is not a JSON Schema");

    const source = written as JsonObject;
    const base = this.#references.baseIn(source, outerBase);
    const child = (value: unknown, path: string): Schema => this.#read(value, base, `${at}/${path}`, depth + 1);
    const onlyAnnotations = this.#dialect.refHidesSiblings && typeof source.$ref === "string";
    const schema: Keywords = {};

    for (const [keyword, value] of Object.entries(modernKeywords(source))) {
      if (ANNOTATIONS.get(keyword)?.(value)) schema[keyword] = value;
      // Serializers write null for a keyword that is not set.
      else if (value === undefined || value === null || onlyAnnotations) continue;
      else if (ASSERTIONS.get(keyword)?.(value)) schema[keyword] = value;
      else if (SCHEMA_KEYWORDS.has(keyword)) schema[keyword] = child(value, keyword);
      else if (SCHEMA_LIST_KEYWORDS.has(keyword) && Array.isArray(value)) {
        if (value.length > 0) schema[keyword] = Array.from(value, (each, index) => child(each, `${keyword}/${index}`));
      } else if (SCHEMA_MAP_KEYWORDS.has(keyword) && isMap(value)) {
        const entries = Object.entries(value).filter(([, each]) => each !== undefined);
        schema[keyword] = Object.fromEntries(entries.map(([key, each]) => [key, child(each, `${keyword}/${key}`)]));
      } else if (ASSERTIONS.has(keyword) || SCHEMA_LIST_KEYWORDS.has(keyword) || SCHEMA_MAP_KEYWORDS.has(keyword)) {
        this.#fault(at, `has an invalid "${keyword}"`);
        schema.unreadable = true;
      }
    }

    for (const keyword of ["$ref", "$dynamicRef", "$recursiveRef"]) {
      const ref = source[keyword];
      if (ref === undefined || ref === null) continue;
      const link = this.#link(keyword, ref, base, at);
      if (schema.$ref) schema.allOf = [link, ...(schema.allOf ?? [])];
      else Object.assign(schema, link);
    }
    if (source.nullable === true || source["x-nullable"] === true) return orNull(schema);
    return spellsFalse(schema) ? false : schema;
  }

  #link(keyword: string, ref: unknown, base: string, at: string): Keywords {
    if (typeof ref !== "string") return this.#fault(at, `has an invalid "${keyword}"`);
    const found = keyword === "$ref" ? this.#references.resolve(ref, base) : this.#references.resolveDynamic(ref, base);
    if (!found) return this.#fault(at, `refers to ${quote(clip(ref, 100))}, which is not in the schema`);

    let target = this.#targets.get(found.schema);
    if (!target) {
      target = { ...found, ref, key: this.#newKey(ref) };
      this.#targets.set(found.schema, target);
    }
    return { $ref: DEFS_PREFIX + target.key };
  }

  /** Keys double as type names: a capital, then letters and digits. A repeat gets a number after an underscore. */
  #newKey(ref: string): string {
    const words = ref.slice(ref.lastIndexOf("/") + 1).match(/[A-Za-z][A-Za-z\d]*/g) ?? ["Item"];
    const key = words
      .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
      .join("")
      .slice(0, 40);
    const uses = (this.#keyUses.get(key) ?? 0) + 1;
    this.#keyUses.set(key, uses);
    return uses === 1 ? key : `${key}_${uses}`;
  }

  #fault(at: string, problem: string): Keywords {
    this.#problems.push(`${quote(clip(at, 200))} ${problem}`);
    return UNREADABLE;
  }
}

/** PHP writes an empty map as `[]`. */
function isMap(value: unknown): value is object {
  return Array.isArray(value) ? value.length === 0 : isPlainObject(value);
}

/** Go's generators write `false` as `{ not: {} }`, and so does Zod 3's for the absent side of an optional value. */
function spellsFalse(schema: Keywords): boolean {
  const { not } = schema;
  return Object.keys(schema).length === 1 && (not === true || (isPlainObject(not) && Object.keys(not).length === 0));
}

/** OpenAPI's `nullable` is meant to admit null, whatever else stands beside it. */
function orNull(schema: Keywords): Keywords {
  const entries = Object.entries(schema);
  const only = (annotations: boolean): Keywords =>
    Object.fromEntries(entries.filter(([keyword]) => ANNOTATIONS.has(keyword) === annotations));
  return { ...only(true), anyOf: [only(false), { type: ["null"] }] };
}
