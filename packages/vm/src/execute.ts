import {
  type Handler,
  type Limits,
  type ProgramSandbox,
  type Result,
  type RunOptions,
  resolveLimits,
  runProgram,
} from "@x/protocol";
import { limitToolCalls } from "./limiter.ts";
import { QuickJsSandbox } from "./quickjs-sandbox.ts";

export interface ExecuteOptions extends Omit<RunOptions, "limits"> {
  limits?: Partial<Limits>;
  /** By default, a `QuickJsSandbox` that the whole process shares. */
  sandbox?: ProgramSandbox;
}

let shared: QuickJsSandbox | undefined;

/** The sandbox that serves every run that names no other. Its idle threads do not keep the process alive. */
export function defaultSandbox(): QuickJsSandbox {
  shared ??= new QuickJsSandbox();
  return shared;
}

/**
 * Runs `code`, the body of an async function, in a fresh guest whose only way out is `handler`. A program's failure is
 * a result; only misuse, such as an unknown limit, rejects. Aborting `signal` resolves it at once, without waiting for
 * the handler.
 */
export async function execute(code: string, handler: Handler, options: ExecuteOptions = {}): Promise<Result> {
  const limits = resolveLimits(options.limits);
  const limited = limitToolCalls(handler, limits.maxConcurrentToolCalls);
  return runProgram(options.sandbox ?? defaultSandbox(), code, limited, { ...options, limits });
}
