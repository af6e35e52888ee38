import type { ErrorInfo } from "../errors.ts";
import { inputRefusal, limitError } from "../limits.ts";
import type { ProgramSpec } from "../sandbox.ts";

/** Why a program may not start, if there is a reason. */
export function checkSpec({ source, inputJson = "", limits }: ProgramSpec): ErrorInfo | undefined {
  if (Buffer.byteLength(source) > limits.maxScriptBytes) return limitError("maxScriptBytes", limits);
  return inputRefusal(inputJson, limits);
}

/**
 * Gives a position in UTF-16 units and inside the program: an unclosed bracket is noticed only in the wrapper after it.
 */
export function withinSource(error: ErrorInfo, source: string, countsCodePoints: boolean): ErrorInfo {
  if (error.line === undefined) return error;
  const lines = source.split("\n");
  const text = lines[error.line - 1];
  if (text === undefined) return { ...error, line: lines.length, column: (lines.at(-1) as string).length + 1 };
  if (!countsCodePoints || error.column === undefined) return error;
  return { ...error, column: [...text].slice(0, error.column - 1).join("").length + 1 };
}
