import type { ErrorInfo } from "@x/protocol";
import { codeFrame } from "./code-frame.ts";
import type { Position } from "./position.ts";
import { type Draft, sentPosition } from "./rewrite.ts";

/** Ends a preparation early. It never leaves the package, and needs no stack. */
export class Refusal {
  readonly error: ErrorInfo;
  readonly position: Position | undefined;

  constructor(error: ErrorInfo | string, draft?: Draft, offset = 0) {
    this.error = typeof error === "string" ? { kind: "syntax", message: error } : error;
    this.position = draft && sentPosition(draft, offset);
  }

  /** The error as a model reads it, ending in a frame of the text that it sent. */
  framed(code: string): ErrorInfo {
    if (!this.position) return this.error;
    const frame = codeFrame(code, this.position.line, this.position.column);
    return { ...this.error, ...this.position, message: `${this.error.message}\n${frame}` };
  }
}
