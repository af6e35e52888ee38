import type { ErrorInfo } from "../errors.ts";
import { inputRefusal, limitError } from "../limits.ts";
import type { ProgramSpec } from "../sandbox.ts";

/** Why a program may not start, if there is a reason. */
export function checkSpec({ source, inputJson = "", limits }: ProgramSpec): ErrorInfo | undefined {
  if (Buffer.byteLength(source) > limits.maxScriptBytes) return limitError("maxScriptBytes", limits);
  return inputRefusal(inputJson, limits);
}

/** An unclosed bracket is noticed only in the wrapper after the program. This moves such a position to its end. */
export function withinSource(error: ErrorInfo, source: string): ErrorInfo {
  if (error.line === undefined) return error;
  const lines = source.split("\n");
  if (error.line >= 1 && error.line <= lines.length) return error;
  return { ...error, line: lines.length, column: (lines.at(-1) as string).length + 1 };
}
