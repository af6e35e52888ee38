import { encode } from "../encode.ts";
import type { ErrorInfo } from "../errors.ts";
import { PROGRAM_FILENAME } from "../frames.ts";

const MAX_MESSAGE_CHARS = 8_000;
const MAX_CAUSES = 5;
const POSITION = new RegExp(`${PROGRAM_FILENAME}:(\\d+)(?::(\\d+))?`);

/** The errors that the runtime made. Only these keep their kind when they end the run. */
const hostErrors = new WeakMap<object, ErrorInfo>();

/** Makes `site`, an error created where the program made its call, carry the host's fields. */
export function hostError(info: ErrorInfo, site: Error = new Error()): Error {
  hostErrors.set(site, info);
  return Object.assign(site, info);
}

/** The description declares this type, so programs test for it with `instanceof`. */
export class ToolError extends Error {
  static override [Symbol.hasInstance](value: object): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass inherits this method, and must get the ordinary test
    return (this === ToolError && hostErrors.has(value)) || super[Symbol.hasInstance](value);
  }
}

/** A wrapper or `Promise.any` would otherwise hide what really went wrong. */
function withCauses(error: Error, message: string): string {
  const causes: unknown[] =
    error instanceof AggregateError ? error.errors : error.cause === undefined ? [] : [error.cause];
  const texts = causes
    .slice(0, MAX_CAUSES)
    .map((cause) => (cause instanceof Error ? cause.message : encode(cause, "", "lenient")));
  const unsaid = [...new Set(texts)].filter((text) => !message.includes(text));
  return unsaid.length === 0 ? message : `${message.trimEnd()} (Caused by: ${unsaid.join("; ")})`;
}

export function describeThrown(thrown: unknown, kind: "runtime" | "syntax"): ErrorInfo {
  try {
    if (!(thrown instanceof Error)) {
      const text = typeof thrown === "string" ? thrown : encode(thrown, "", "lenient") || "undefined";
      return { kind, message: `The program threw ${text}`.slice(0, MAX_MESSAGE_CHARS) };
    }
    const known = hostErrors.get(thrown);
    const message = known || thrown.name === "Error" ? String(thrown.message) : `${thrown.name}: ${thrown.message}`;
    const info: ErrorInfo = { kind, ...known, message: withCauses(thrown, message).slice(0, MAX_MESSAGE_CHARS) };
    const [, line, column] = POSITION.exec(String(thrown.stack)) ?? [];
    if (line) info.line = Number(line) - 1;
    if (column) info.column = Number(column);
    return info;
  } catch {
    return { kind, message: "The program threw a value that cannot be read." };
  }
}
