import type { Shim } from "./bridge.ts";

const ERROR_TYPES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

type ViewType = new (buffer: unknown, offset: number, length: number) => object;

function refuse(what: string): never {
  throw Object.assign(new Error(`${what} could not be cloned.`), { name: "DataCloneError" });
}

function clone(value: unknown, seen: Map<object, unknown>): unknown {
  if (typeof value === "function" || typeof value === "symbol") refuse(`A ${typeof value}`);
  if (typeof value !== "object" || value === null) return value;
  if (seen.has(value)) return seen.get(value);

  const copy = emptyCopy(value, seen);
  seen.set(value, copy);
  if (value instanceof Map) {
    for (const [key, item] of value) (copy as Map<unknown, unknown>).set(clone(key, seen), clone(item, seen));
  } else if (value instanceof Set) {
    for (const item of value) (copy as Set<unknown>).add(clone(item, seen));
  } else if (value instanceof Error) {
    if ("cause" in value) Object.defineProperty(copy, "cause", { value: clone(value.cause, seen), writable: true });
  } else if (Array.isArray(copy) || Object.getPrototypeOf(copy) === Object.prototype) {
    for (const [key, item] of Object.entries(value)) {
      // Assigning would make a key named `__proto__` the prototype.
      Object.defineProperty(copy, key, {
        value: clone(item, seen),
        writable: true,
        enumerable: true,
        configurable: true,
      });
    }
  }
  return copy;
}

function emptyCopy(value: object, seen: Map<object, unknown>): object {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (ArrayBuffer.isView(value)) {
    const length = value instanceof DataView ? value.byteLength : (value as Uint8Array).length;
    return new (value.constructor as ViewType)(clone(value.buffer, seen), value.byteOffset, length);
  }
  if (value instanceof Error) {
    const type = ERROR_TYPES.find((each) => each.name === value.name) ?? Error;
    return Object.assign(new type(value.message), { stack: value.stack });
  }
  if ([Number, String, Boolean, BigInt].some((type) => value instanceof type)) return Object(value.valueOf());
  if ([Promise, WeakMap, WeakSet].some((type) => value instanceof type)) refuse(`A ${value.constructor.name}`);
  return {};
}

export const shim: Shim = () => ({ structuredClone: (value: unknown) => clone(value, new Map()) });
