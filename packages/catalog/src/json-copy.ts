import { isPlainObject } from "@x/declarations";
import { MAX_JSON_DEPTH } from "@x/protocol";

/** Roughly the length of a schema's JSON text, counting what no reference reaches. */
export const MAX_SCHEMA_BYTES: number = 4 * 1024 * 1024;

const ARRAY = Symbol("array");
const OBJECT = Symbol("object");
const END = Symbol("end");

/** A JSON value, flattened in order, against which another can be compared without allocating. */
export type Trace = unknown[];

export type Copied = { value: unknown; trace: Trace } | { problem: string };

class NotJson extends Error {}

/** A private copy of a JSON value, or why there can be none. A property that is `undefined` counts as absent. */
export function copyJson(original: unknown): Copied {
  const trace: Trace = [];
  let bytes = 0;
  const copy = (value: unknown, depth: number): unknown => {
    bytes += typeof value === "string" ? value.length + 3 : 4;
    if (bytes > MAX_SCHEMA_BYTES) throw new NotJson(`it is larger than ${MAX_SCHEMA_BYTES} bytes`);
    if (depth > MAX_JSON_DEPTH) throw new NotJson(`it has a cycle, or nests more than ${MAX_JSON_DEPTH} levels deep`);
    if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
      trace.push(value);
      return value;
    }
    if (!Array.isArray(value) && !isPlainObject(value)) throw new NotJson("it holds a value that is not JSON");

    trace.push(Array.isArray(value) ? ARRAY : OBJECT);
    const result = Array.isArray(value)
      ? Array.from(value, (item) => copy(item, depth + 1))
      : Object.fromEntries(
          Object.entries(value)
            .filter(([, child]) => child !== undefined)
            .map(([key, child]) => [copy(key, depth), copy(child, depth + 1)]),
        );
    trace.push(END);
    return result;
  };
  try {
    return { value: copy(original, 0), trace };
  } catch (error) {
    if (error instanceof NotJson) return { problem: error.message };
    throw error;
  }
}

/** Whether `value` is the JSON that `trace` was made from, with its keys in the same order. */
export function matchesTrace(value: unknown, trace: Trace): boolean {
  return advance(value, trace, 0) === trace.length;
}

/** The position after `value`, or -1 at the first difference. */
function advance(value: unknown, trace: Trace, start: number): number {
  if (typeof value !== "object" || value === null)
    return value !== undefined && trace[start] === value ? start + 1 : -1;
  let at = start + 1;
  if (Array.isArray(value)) {
    if (trace[start] !== ARRAY) return -1;
    for (let index = 0; index < value.length && at >= 0; index++) at = advance(value[index], trace, at);
  } else {
    if (trace[start] !== OBJECT || !isPlainObject(value)) return -1;
    for (const key in value) {
      const child = value[key];
      if (child === undefined) continue;
      at = trace[at] === key ? advance(child, trace, at + 1) : -1;
      if (at < 0) break;
    }
  }
  return at >= 0 && trace[at] === END ? at + 1 : -1;
}
