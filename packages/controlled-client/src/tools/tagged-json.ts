import { isJsonObject, type Json, type JsonObject, MAX_JSON_DEPTH } from "@x/protocol";

interface Kind<Value, Stored> {
  prototype: object;
  store(value: Value): Stored;
  revive(stored: Stored): Value;
}

function kind<Value, Stored>(
  { prototype }: { prototype: object },
  store: (value: Value) => Stored,
  revive: (stored: Stored) => Value,
): Kind<unknown, unknown> {
  return { prototype, store, revive };
}

const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");

/** The tags are a stored format: a paused run must still be read by later releases. */
const KINDS = new Map(
  Object.entries({
    $Date: kind<Date, string>(
      Date,
      (date) => date.toISOString(),
      (text) => new Date(text),
    ),
    $URL: kind<URL, string>(URL, String, (text) => new URL(text)),
    $BigInt: kind<bigint, string>(BigInt, String, BigInt),
    $Set: kind<Set<unknown>, unknown[]>(
      Set,
      (set) => [...set],
      (items) => new Set(items),
    ),
    $Map: kind<Map<unknown, unknown>, [unknown, unknown][]>(
      Map,
      (map) => [...map],
      (pairs) => new Map(pairs),
    ),
    $Buffer: kind<Buffer, string>(Buffer, base64, (text) => Buffer.from(text, "base64")),
    $Uint8Array: kind<Uint8Array, string>(Uint8Array, base64, (text) => new Uint8Array(Buffer.from(text, "base64"))),
  }),
);

/** Wraps a plain object that would otherwise be read as a tag, so that a program cannot forge one. */
const LITERAL = "$Object";

function tagOf(object: JsonObject): string | undefined {
  const [key = "", ...others] = Object.keys(object);
  return others.length === 0 && (key === LITERAL || KINDS.has(key)) ? key : undefined;
}

/** JSON that a person can read and from which `fromTaggedJson` makes an equal value: a date is `{ "$Date": "…" }`. */
export function toTaggedJson(value: unknown, path: string, depth = 0): Json {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
    return value as Json;
  }
  if (typeof value !== "object" && typeof value !== "bigint") {
    throw unstorable(path, typeof value === "function" ? "a function" : String(value));
  }
  if (depth > MAX_JSON_DEPTH) throw unstorable(path.slice(0, 100), "circular or nested too deeply");
  if (Array.isArray(value)) return Array.from(value, (item, at) => toTaggedJson(item, `${path}.${at}`, depth + 1));

  const prototype = Object.getPrototypeOf(value);
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return storeFields(value as object, path, depth);
  // By exact prototype, since a subclass would come back as its parent.
  const [tag, found] = [...KINDS].find(([, each]) => each.prototype === prototype) ?? [];
  if (!tag || !found) throw unstorable(path, `an instance of ${prototype.constructor?.name}`);
  if (tag === "$Date" && Number.isNaN(Number(value))) throw new TypeError(`${path} is not a valid date.`);
  return { [tag]: toTaggedJson(found.store(value), path, depth + 1) };
}

function storeFields(object: object, path: string, depth: number): Json {
  const fields = Object.entries(object).filter(([, item]) => item !== undefined);
  const stored = Object.fromEntries(
    fields.map(([key, item]) => [key, toTaggedJson(item, `${path}.${key}`, depth + 1)]),
  );
  return tagOf(stored) ? { [LITERAL]: stored } : stored;
}

export function fromTaggedJson(json: Json): unknown {
  if (Array.isArray(json)) return json.map(fromTaggedJson);
  if (!isJsonObject(json)) return json;
  const tag = tagOf(json);
  const found = tag && KINDS.get(tag);
  if (found) return found.revive(fromTaggedJson(json[tag] as Json));
  const fields = Object.entries((tag ? json[tag] : json) as JsonObject);
  return Object.fromEntries(fields.map(([key, item]) => [key, fromTaggedJson(item)]));
}

function unstorable(path: string, what: string): TypeError {
  const kinds = [...KINDS.keys()].map((tag) => tag.slice(1)).join(", ");
  return new TypeError(
    `The tool's schema made ${path} ${what}, which cannot be journaled. A schema may give JSON, ${kinds}; ` +
      "the host must build anything else inside `execute`.",
  );
}
