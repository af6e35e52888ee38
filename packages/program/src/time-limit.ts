import { type Context, createContext, Script } from "node:vm";
import { Refusal } from "./refusal.ts";

let runner: { script: Script; context: Context } | undefined;

/** TypeScript's grammar needs backtracking and its types can compute, so a few lines can keep a host busy for hours. */
export function withinTime<T>(timeoutMs: number, message: string, task: () => T): T {
  runner ??= { script: new Script("task()"), context: createContext({}) };
  const { script, context } = runner;
  context.task = task;
  try {
    return script.runInContext(context, { timeout: timeoutMs });
  } catch (error) {
    if ((error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT")
      throw new Refusal({ kind: "limit", message });
    throw error;
  } finally {
    context.task = undefined;
  }
}
