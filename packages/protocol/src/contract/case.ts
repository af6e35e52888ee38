import assert from "node:assert/strict";
import type { ErrorInfo, ErrorKind } from "../errors.ts";
import type { Json } from "../json.ts";
import { type Limits, resolveLimits } from "../limits.ts";
import { type Handler, type Result, type RunOptions, runProgram } from "../run-program.ts";
import type { ProgramSandbox, Request } from "../sandbox.ts";

export interface CaseOptions extends Omit<RunOptions, "limits"> {
  limits?: Partial<Limits>;
  /** By default a tool call is answered with its input, and any other request with itself. */
  handler?: Handler;
}

/** What a contract case is given. */
export class Subject {
  readonly sandbox: ProgramSandbox;
  /** Every request of the case so far. */
  readonly requests: Request[] = [];

  constructor(sandbox: ProgramSandbox) {
    this.sandbox = sandbox;
  }

  run(code: string, { handler = echo, limits, ...options }: CaseOptions = {}): Promise<Result> {
    const recording: Handler = (request, context) => {
      this.requests.push(request);
      return handler(request, context);
    };
    return runProgram(this.sandbox, code, recording, { ...options, limits: resolveLimits(limits) });
  }

  async returns(code: string, expected: Json | undefined, options?: CaseOptions): Promise<Result> {
    const result = await this.run(code, options);
    assert.deepEqual({ error: result.error, value: result.value }, { error: undefined, value: expected });
    return result;
  }

  async fails(
    code: string,
    kind: ErrorKind,
    message: RegExp,
    options?: CaseOptions,
  ): Promise<Result & { error: ErrorInfo }> {
    const result = await this.run(code, options);
    assert.equal(result.error?.kind, kind, result.text);
    assert.match(result.error.message, message);
    return result as Result & { error: ErrorInfo };
  }
}

export type Cases = Record<string, (subject: Subject) => Promise<unknown>>;

export function echo(request: Request): unknown {
  return request.operation === "tool.call" ? request.input : request;
}

export function emitted(result: Result): unknown[] {
  return result.outputs.map((item) => (item.type === "json" ? item.value : item));
}
