import { hash } from "node:crypto";
import { runIdOf } from "../ids.ts";
import { Redactor } from "../results/masking.ts";
import { notify } from "../results/observers.ts";
import { type ActionState, actionError } from "../state/action-state.ts";
import type { ActionEventBody, RunDefinition } from "../state/events.ts";
import { failureOf, messageOf, type SealedReply, sealReply } from "../tools/replies.ts";
import { isToolFailure, type Tool, type ToolContext } from "../tools/tool.ts";
import { copyOf } from "./propose.ts";
import type { RunContext } from "./run-context.ts";

/** How a call ended, before it is recorded. */
export interface Settlement extends Omit<SealedReply, "reply" | "error"> {
  event: ActionEventBody & { type: "action.completed" | "action.failed" | "action.indeterminate" };
}

/** The edge at which a run enters a host's tools. */
export class Invoker {
  readonly #run: RunContext;
  readonly #stay = new AbortController();
  readonly #usedBeforeResume: readonly string[] | undefined;
  readonly #inherits: ToolContext["inherits"];
  #contexts = 0;
  #attachedBytes = 0;

  constructor(run: RunContext, resumed: boolean) {
    this.#run = run;
    const actions = [...run.log.state.actions.values()];
    const started = actions.filter((action) => action.startedAt !== undefined);
    this.#usedBeforeResume = resumed ? Object.freeze([...new Set(started.map((action) => action.tool))]) : undefined;
    this.#inherits = inheritsOf(run.log.state.definition);
    for (const { bytes } of actions.flatMap((action) => action.reply?.attachments ?? [])) this.#attachedBytes += bytes;
  }

  /** Aborts every context's `runSignal`. */
  leave(): void {
    // Aborting builds an exception, which a run that called nothing need not pay for.
    if (this.#contexts > 0) this.#stay.abort(LEFT);
  }

  context(action: ActionState, controller: AbortController): ToolContext {
    const { log, observers } = this.#run;
    const { runId, definition } = log.state;
    const { actionId, tool } = action;
    const stay = this.#stay;
    this.#contexts++;
    // Signals and the key are made only for tools that read them.
    return {
      get signal(): AbortSignal {
        return controller.signal;
      },
      get runSignal(): AbortSignal {
        return stay.signal;
      },
      get idempotencyKey(): string {
        return hash("sha256", actionId).slice(0, 32);
      },
      runId,
      actionId,
      subject: definition.subject,
      metadata: definition.metadata && copyOf(definition.metadata),
      usedBeforeResume: this.#usedBeforeResume,
      inherits: this.#inherits,
      askedAt: action.approval?.at,
      progress({ progress, total, message }): void {
        if (action.status !== "running" || observers.length === 0) return;
        const said = new Redactor(log.state).value(message);
        notify(observers, {
          type: "action.progress",
          runId,
          actionId,
          tool,
          at: Date.now(),
          progress,
          total,
          message: said,
        });
      },
    };
  }

  /** Never rejects. */
  execute(action: ActionState, tool: Tool, context: ToolContext): Promise<Settlement> {
    const execute = (): Promise<Settlement> => this.#execute(action, tool, context);
    return this.#run.trace?.execution(action, execute) ?? execute();
  }

  async #execute(action: ActionState, tool: Tool, context: ToolContext): Promise<Settlement> {
    const { actionId } = action;
    let returned: unknown;
    try {
      returned = await tool.execute(copyOf(action.input), context);
    } catch (thrown) {
      if (action.effect === "read" || this.#isKnown(thrown, tool)) {
        return { event: { type: "action.failed", actionId, error: failureOf(action, thrown) }, artifacts: [] };
      }
      return { event: unknownOutcome(action, `It threw: ${messageOf(thrown)}`), artifacts: [] };
    }
    const { reply, error, json, artifacts } = this.seal(action, returned);
    // A write has happened whatever it replied, but a read with no usable reply has simply failed.
    if (error && action.effect === "read") return { event: { type: "action.failed", actionId, error }, artifacts };
    return { event: { type: "action.completed", actionId, reply, error }, json, artifacts };
  }

  seal(action: ActionState, returned: unknown): SealedReply {
    const { log, toolset } = this.#run;
    const { limits } = log.state.definition;
    const sealed = sealReply(action, returned, {
      limits,
      attachedBytes: this.#attachedBytes,
      catalog: toolset.catalog,
    });
    for (const { data } of sealed.artifacts) this.#attachedBytes += data.length;
    return sealed;
  }

  #isKnown(thrown: unknown, tool: Tool): boolean {
    try {
      // A promise is truthy, and must not pass for a yes.
      return (
        isToolFailure(thrown) ||
        tool.isKnownFailure?.(thrown) === true ||
        this.#run.controls.isKnownFailure?.(thrown) === true
      );
    } catch {
      return false;
    }
  }
}

function inheritsOf({ repairs, inherited = [] }: RunDefinition): ToolContext["inherits"] {
  if (repairs === undefined) return undefined;
  return Object.freeze({
    runIds: Object.freeze([...new Set([repairs, ...inherited.map((call) => runIdOf(call.actionId))])]),
    tools: Object.freeze([...new Set(inherited.map((call) => call.tool))]),
  });
}

/** Calls what `beforeStart` returned. The call's outcome is settled by now, and what the hook throws must not change it. */
export function releaseAfterCall(release: unknown): void {
  if (typeof release === "function") new Promise((resolve) => resolve(release())).catch(() => {});
}

const LEFT = new DOMException("The run has paused or ended.", "AbortError");

export function unknownOutcome(action: ActionState, why: string): Settlement["event"] {
  const error = actionError(
    action,
    "indeterminate",
    `It is not known whether ${action.tool} took effect. ${why}`,
    "unknown",
  );
  return { type: "action.indeterminate", actionId: action.actionId, error };
}
