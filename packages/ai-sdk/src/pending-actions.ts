import { EXECUTE_TOOL_NAME, RESUME_TOOL_NAME } from "@x/codeact";
import type { PendingAction, RunOutput } from "./run-output.ts";

interface Step {
  toolResults: readonly { toolName: string; output: unknown }[];
}

export function isCodeActCall({ toolName }: { toolName: string }): boolean {
  return toolName === EXECUTE_TOOL_NAME || toolName === RESUME_TOOL_NAME;
}

/** Of several outputs of one run, the last counts. */
export function latestPending(outputs: readonly RunOutput[]): PendingAction[] {
  return [...new Map(outputs.map(({ runId, pending }) => [runId, pending])).values()].flat();
}

/** The actions that waited for the host when these steps last heard of their runs. */
export function pendingActions(steps: readonly Step[]): PendingAction[] {
  const results = steps.flatMap(({ toolResults }) => toolResults.filter(isCodeActCall));
  return latestPending(results.map(({ output }) => output as RunOutput));
}

/** For `stopWhen`: ends the loop when a run waits for the host, so that `resumeRuns` can go on from there. */
export function hasPendingActions({ steps }: { steps: readonly Step[] }): boolean {
  return pendingActions(steps.slice(-1)).length > 0;
}
