import type { Json } from "@x/protocol";
import { isIdentifierName, quote } from "./syntax.ts";

const MAX_DEPTH = 8;
/** Array items that are looked at, spread from the first to the last. */
const MAX_SAMPLES = 50;
/** Values that are looked at in all. */
const MAX_VALUES = 20_000;
const MAX_KEYS = 200;
const MAX_KEY_CHARS = 40;

/** Everything that was seen at one place. */
class Shape {
  readonly primitives = new Set<string>();
  objects = 0;
  /** In how many objects of the parent it was present. */
  seen = 0;
  readonly fields = new Map<string, Shape>();
  /** Whether some keys or values were not looked at. */
  partial = false;
  /** The values of objects whose keys are data, such as ids. */
  values: Shape | undefined;
  /** The same, for such keys among named ones. */
  others: Shape | undefined;
  items: Shape | undefined;
}

/** A TypeScript type that describes `value` in at most `maxChars`. It shows keys, and never a value. */
export function replyShape(value: Json, maxChars = 400): string {
  const shape = new Shape();
  merge(shape, value, 0, MAX_VALUES);
  // Depth goes first, because the outer keys are the ones that a program needs first.
  for (let depth = MAX_DEPTH; depth > 2; depth--) {
    const text = render(shape, depth, MAX_KEYS);
    if (text.length <= maxChars) return text;
  }
  for (const depth of [2, 1]) {
    const fewest = depth === 2 ? 8 : 1;
    for (let keys = MAX_KEYS; keys >= fewest; keys = Math.floor(keys * 0.85)) {
      const text = render(shape, depth, keys);
      if (text.length <= maxChars) return text;
    }
  }
  return [render(shape, 0, 0), "unknown"].find((text) => text.length <= maxChars) ?? "…".slice(0, maxChars);
}

/** Returns how much of `budget` it used. No child gets it all, so that a large field cannot hide its siblings. */
function merge(shape: Shape, value: Json | undefined, depth: number, budget: number): number {
  if (typeof value !== "object" || value === null) {
    shape.primitives.add(value === null ? "null" : typeof value);
    return 1;
  }
  let used = 1;
  const isSpent = (): boolean => depth >= MAX_DEPTH || used >= budget;
  const mergeChild = (target: Shape, child: Json | undefined): void => {
    used += merge(target, child, depth + 1, (budget - used) / 2);
  };
  if (Array.isArray(value)) {
    shape.items ??= new Shape();
    const count = Math.min(value.length, MAX_SAMPLES);
    for (let index = 0; index < count && !isSpent(); index++) {
      mergeChild(shape.items, value[Math.round((index * (value.length - 1)) / Math.max(count - 1, 1))]);
    }
    return used;
  }
  if (isSpent()) {
    shape.partial ||= shape.objects === 0;
    return used;
  }
  const keys = Object.keys(value);
  if (keys.length > MAX_KEYS || (keys.length > 0 && keys.every(isDataKey))) {
    shape.values ??= new Shape();
    for (const key of keys.slice(0, MAX_SAMPLES)) mergeChild(shape.values, value[key]);
    return used;
  }
  shape.objects++;
  for (const key of keys) {
    if (isDataKey(key)) {
      shape.others ??= new Shape();
      mergeChild(shape.others, value[key]);
      continue;
    }
    const field = shape.fields.get(key) ?? new Shape();
    shape.fields.set(key, field);
    field.seen++;
    mergeChild(field, value[key]);
  }
  return used;
}

/** Ids, dates, addresses and paths are values, even where they are used as keys. */
function isDataKey(key: string): boolean {
  return key.length > 64 || /^\d+$|^\d{4}|\d{5}|.@|^\/|:\/\/|^[\da-f-]{16,}$/i.test(key);
}

function render(shape: Shape, depth: number, maxKeys: number): string {
  return alternatives(shape, depth, maxKeys).join(" | ") || "unknown";
}

function alternatives(shape: Shape, depth: number, maxKeys: number): string[] {
  const parts: string[] = [];
  if (shape.objects > 0) parts.push(depth > 0 ? renderFields(shape, depth, maxKeys) : "object");
  else if (shape.partial) parts.push("object");
  if (shape.values) parts.push(`Record<string, ${render(shape.values, depth, maxKeys)}>`);
  if (shape.items) {
    const items = alternatives(shape.items, depth, maxKeys);
    parts.push(items.length > 1 ? `(${items.join(" | ")})[]` : `${items[0] ?? "unknown"}[]`);
  }
  return [...parts, ...["string", "number", "boolean", "null"].filter((name) => shape.primitives.has(name))];
}

function renderFields({ fields, objects, others }: Shape, depth: number, maxKeys: number): string {
  const parts = [...fields].slice(0, maxKeys).map(([key, field]) => {
    const short = key.length > MAX_KEY_CHARS ? `${key.slice(0, MAX_KEY_CHARS)}…` : key;
    const name = isIdentifierName(short) ? short : quote(short);
    return `${name}${field.seen < objects ? "?" : ""}: ${render(field, depth - 1, maxKeys)}`;
  });
  if (others) parts.push(`[key: string]: ${render(others, depth - 1, maxKeys)}`);
  if (fields.size > maxKeys) parts.push(`/* ${fields.size - maxKeys} more */`);
  return parts.length === 0 ? "{}" : `{ ${parts.join("; ")} }`;
}
