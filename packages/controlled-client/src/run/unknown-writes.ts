import type { ActionState } from "../state/action-state.ts";
import { writeKey } from "../state/projections.ts";
import type { RunState } from "../state/run-state.ts";
import type { Tool, ToolContext } from "../tools/tool.ts";
import type { Toolset } from "../tools/toolset.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { releaseAfterCall, unknownOutcome } from "./invocation.ts";
import { appendEvidence } from "./notes.ts";
import { copyOf } from "./propose.ts";
import type { RunContext } from "./run-context.ts";
import type { RunLog } from "./run-log.ts";

/** A new owner's first job: a write that the last one left running may or may not have happened. */
export function flagOrphanedWrites(log: RunLog): void {
  for (const action of log.state.actions.values()) {
    if (action.status === "running" && action.effect === "write") {
      log.record(unknownOutcome(action, "The process that started it went away before it answered."));
    }
  }
}

/** Whether some unknown write has a tool that might settle it without the host. */
export function maySettleItself(state: RunState, toolset: Toolset): boolean {
  return [...state.unknown].some((action) => {
    const tool = toolset.get(action.tool);
    return tool !== undefined && (tool.reconcile !== undefined || (tool.idempotent && !state.closed));
  });
}

/** Settles each unknown write that its tool confirms, or that an idempotent retry completes. Nothing else does. */
export async function settleUnknownWrites(
  run: RunContext,
  dispatcher: Dispatcher,
  controller: AbortController,
): Promise<void> {
  for (const action of [...run.log.state.unknown]) {
    const tool = dispatcher.gatekeeper.toolFor(action);
    if (!tool || run.halted) continue;
    const context = dispatcher.invoker.context(action, controller);
    await confirm(run, dispatcher, action, tool, context);
    if (tool.idempotent) await retry(run, dispatcher, action, tool, context);
  }
}

async function confirm(
  run: RunContext,
  { invoker }: Dispatcher,
  action: ActionState,
  tool: Tool,
  context: ToolContext,
): Promise<void> {
  const found = await Promise.resolve()
    .then(() => tool.reconcile?.(copyOf(action.input), context))
    .catch(() => undefined);
  if (found?.outcome !== "completed" || run.halted) return;
  const { reply, error, artifacts } = invoker.seal(action, found.data);
  const { actionId } = action;
  run.log.record({ type: "action.reconciled", actionId, outcome: "completed", by: "its tool" });
  // A host's word may reach the journal first, and void that event. This one holds wherever it lands.
  run.log.record({ type: "action.completed", actionId, reply, error }, artifacts);
}

async function retry(
  run: RunContext,
  dispatcher: Dispatcher,
  action: ActionState,
  tool: Tool,
  context: ToolContext,
): Promise<void> {
  const { log, controls } = run;
  const { state } = log;
  const { actionId } = action;
  const stillWanted = (): boolean => action.status === "indeterminate" && !run.halted && !state.closed;
  if (!stillWanted() || !(await dispatcher.gatekeeper.mayRetry(action))) return;
  let release: unknown;
  try {
    release = await tool.beforeStart?.(copyOf(action.input), context);
  } catch {
    return;
  }
  try {
    const mark = { actionId, key: writeKey(state, action), state: "unknown" as const };
    const started = await log.attempt({ event: { type: "action.started", actionId }, stillWanted, mark });
    if (!log.confirmed) await log.flush();
    if (started !== true || !stillWanted()) return;

    const { event, artifacts } = await dispatcher.invoker.execute(action, tool, context);
    if (event.type !== "action.completed") {
      // That the retry failed says nothing of the first attempt.
      if (stillWanted()) log.record(unknownOutcome(action, `A retry did not succeed: ${event.error.message}`));
    } else if (run.halted) await appendEvidence(controls, state, event);
    else log.record(event, artifacts);
  } finally {
    releaseAfterCall(release);
  }
}
