import { encode } from "../encode.ts";
import type { ErrorInfo } from "../errors.ts";
import { PROGRAM_FILENAME } from "../frames.ts";

const MAX_MESSAGE_CHARS = 8_000;
const POSITION = new RegExp(`${PROGRAM_FILENAME}:(\\d+)(?::(\\d+))?`);

/** The errors that the runtime made. Only these keep their kind when they end the run. */
const hostErrors = new WeakMap<object, ErrorInfo>();

/** Makes `site`, an error created where the program made its call, carry the host's fields. */
export function hostError(info: ErrorInfo, site: Error = new Error()): Error {
  hostErrors.set(site, info);
  return Object.assign(site, info);
}

export function describeThrown(thrown: unknown, kind: "runtime" | "syntax"): ErrorInfo {
  try {
    if (!(thrown instanceof Error)) {
      const text = typeof thrown === "string" ? thrown : encode(thrown, "", "lenient") || "undefined";
      return { kind, message: `The program threw ${text}`.slice(0, MAX_MESSAGE_CHARS) };
    }
    const known = hostErrors.get(thrown);
    const message = known || thrown.name === "Error" ? String(thrown.message) : `${thrown.name}: ${thrown.message}`;
    const info: ErrorInfo = { kind, ...known, message: message.slice(0, MAX_MESSAGE_CHARS) };
    const [, line, column] = POSITION.exec(String(thrown.stack)) ?? [];
    if (line) info.line = Number(line) - 1;
    if (column) info.column = Number(column);
    return info;
  } catch {
    return { kind, message: "The program threw a value that cannot be read." };
  }
}
