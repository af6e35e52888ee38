import { isJsonObject, type Json } from "@x/protocol";
import type { Call, InputPath } from "../state/events.ts";
import type { RunState } from "../state/run-state.ts";
import { matchesPattern } from "../tools/patterns.ts";

/**
 * Input fields to hide, besides those that a schema marks `writeOnly` or `format: "password"`. A pattern is matched,
 * ignoring case, against a field's name and against its dotted path; `*` is any run of characters.
 */
export type Mask = readonly string[] | ((field: { tool: string; key: string; path: InputPath }) => boolean);

const MASKED = "[masked]";

/** Shorter strings occur by chance, so they are hidden only in their own field. */
const MIN_SEARCHED_CHARS = 4;

export function maskedPaths(mask: Mask | undefined, tool: string, input: Json): InputPath[] {
  if (!mask) return [];
  const hides = (key: string, path: InputPath): boolean => {
    if (typeof mask !== "function") {
      const names = [key, path.join(".")].map((name) => name.toLowerCase());
      return mask.some((pattern) => names.some((name) => matchesPattern(pattern.toLowerCase(), name)));
    }
    try {
      return mask({ tool, key, path });
    } catch {
      return true;
    }
  };
  const walk = (value: Json, path: InputPath): InputPath[] => {
    if (Array.isArray(value)) return value.flatMap((item, index) => walk(item, [...path, index]));
    if (!isJsonObject(value)) return [];
    return Object.entries(value).flatMap(([key, item]) => {
      const at = [...path, key];
      return hides(key, at) ? [at] : walk(item, at);
    });
  };
  return walk(input, []);
}

/** The object or array that holds the value at a path, and the value's key in it. */
function holderOf(root: { value: Json }, path: InputPath): [Record<string, Json>, string] | undefined {
  let holder: Json = root;
  let key = "value";
  for (const next of path) {
    holder = (holder as Record<string, Json>)[key] as Json;
    key = String(next);
    if (typeof holder !== "object" || holder === null || !Object.hasOwn(holder, key)) return undefined;
  }
  return [holder as Record<string, Json>, key];
}

function withoutSecrets(input: Json, paths: readonly InputPath[] | undefined): Json {
  if (!paths) return input;
  const root = { value: structuredClone(input) };
  for (const path of paths) {
    const [holder, key = ""] = holderOf(root, path) ?? [];
    if (holder) holder[key] = MASKED;
  }
  return root.value;
}

function leavesOf(value: Json | undefined): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(leavesOf);
  return typeof value === "string" || typeof value === "number" ? [String(value)] : [];
}

/** Fields that hold the journal's own words and ids, which a secret such as "write" must not alter. */
const OWN_FIELD =
  /^(type|tool|effect|kind|status|outcome|scope|definition|secrets|limits|sandbox|at|now|seq)$|(Id|At)$/;

/** Hides a run's secrets: in the fields that held them, and wherever else their text turns up. */
export class Redactor {
  /** Longest first, so that one which contains another goes whole. */
  readonly #texts: string[];

  constructor(state: RunState) {
    const texts = new Set<string>();
    for (const { input, sent = null, secrets = [] } of [...state.secretive, ...(state.definition.inherited ?? [])]) {
      for (const [holder, key = ""] of secrets.flatMap((path) =>
        [input, sent].map((value) => holderOf({ value }, path) ?? []),
      )) {
        // As it is, and as a program's source, a JSON string or a URL in an error's message, would spell it.
        for (const text of leavesOf(holder?.[key])) {
          texts.add(text).add(JSON.stringify(text).slice(1, -1)).add(encodeURIComponent(text.toWellFormed()));
        }
      }
    }
    this.#texts = [...texts].filter((text) => text.length >= MIN_SEARCHED_CHARS).sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    return this.#texts.reduce((rest, secret) => rest.replaceAll(secret, MASKED), text);
  }

  /** Keeps every position in the text where it was. */
  code(code: string): string {
    return this.#texts.reduce((rest, secret) => rest.replaceAll(secret, secret.replace(/./g, "*")), code);
  }

  value<T>(value: T): T {
    if (this.#texts.length === 0) return value;
    if (typeof value === "string") return this.text(value) as T;
    if (typeof value === "number") return (this.#texts.includes(String(value)) ? MASKED : value) as T;
    if (Array.isArray(value)) return value.map((item) => this.value(item)) as T;
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.value(item)])) as T;
  }

  /** For an event, an error, an output or a call, whose own fields stay as they are. */
  record<T extends object>(record: T): T {
    const { input, sent, secrets } = record as Partial<Call>;
    if (!secrets && this.#texts.length === 0) return record;
    const copy: Record<string, unknown> = { ...(record as object) };
    if (input !== undefined) copy.input = withoutSecrets(input, secrets);
    if (sent !== undefined) copy.sent = withoutSecrets(sent, secrets);
    for (const [key, item] of Object.entries(copy)) {
      if (OWN_FIELD.test(key)) continue;
      if ((key === "error" || key === "item") && isJsonObject(item)) copy[key] = this.record(item);
      else if (key === "inherited") copy[key] = (item as Call[]).map((call) => this.record(call));
      else copy[key] = this.value(item);
    }
    return copy as T;
  }
}
