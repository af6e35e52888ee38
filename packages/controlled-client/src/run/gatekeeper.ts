import { newIdWithin } from "../ids.ts";
import type { Rival } from "../journal/journal.ts";
import type { ActionState } from "../state/action-state.ts";
import type { ActionEventBody } from "../state/events.ts";
import { writeKey } from "../state/projections.ts";
import { type AuthorityRequest, consult, type Verdict } from "../tools/authority.ts";
import type { Tool, ToolQuestion } from "../tools/tool.ts";
import { duplicateReason, isCurrent } from "./duplicates.ts";
import { copyOf } from "./propose.ts";
import { unmatchedWrites } from "./repair.ts";
import type { RunContext } from "./run-context.ts";
import type { IntentResult } from "./run-log.ts";

const REGISTERED: Verdict = { decision: "allow", reason: "The tool is registered." };

/** Why an action needs approval, apart from its duplicates. */
interface Question {
  reason?: string;
  leaseId?: string;
  topic?: string;
  specific?: boolean;
}

/** Decides whether an action may start, must be approved first, or is denied, and records it. */
export class Gatekeeper {
  readonly #run: RunContext;
  /** The leases of actions whose request for approval is about to be recorded. */
  readonly #held = new Map<ActionState, string | undefined>();
  #retries: Promise<unknown> = Promise.resolve();

  constructor(run: RunContext) {
    this.#run = run;
  }

  /** The action's tool, unless it has gone or changed since the action was proposed. */
  toolFor(action: ActionState): Tool | undefined {
    const tool = this.#run.toolset.get(action.tool);
    return tool && this.#run.toolset.definitionOf(tool) === action.definition ? tool : undefined;
  }

  /** Gives the tool if the action is granted. `again` says that it just was, so the same grant needs no event. */
  async authorize(action: ActionState, again = false): Promise<Tool | undefined> {
    const { log } = this.#run;
    const { actionId } = action;
    const tool = this.toolFor(action);
    if (!tool) {
      log.record({ type: "authority.denied", actionId, reason: "The tool changed or went away while the run waited." });
      return undefined;
    }
    const toolAsks = await needsApproval(tool, action);
    const next = await this.#decide(action, ({ decision, reason, leaseId, topic: asked }) => {
      if (!this.#undecided(action)) return undefined;
      if (decision === "deny") return void log.record({ type: "authority.denied", actionId, reason, leaseId });

      const caution = action.decision ? undefined : this.#repairCaution(action);
      const asks = caution ?? (decision === "ask" ? reason : toolAsks?.reason);
      const topic = [asked, toolAsks?.topic].filter(Boolean).join("; ") || undefined;
      const approval = action.decision ?? (asks && !caution ? log.state.standing(action, topic) : undefined);
      if (asks && !approval) {
        this.#held.set(action, leaseId);
        return { reason: asks, leaseId, topic, specific: caution !== undefined };
      }
      if (again && leaseId === action.leaseId) return tool;
      log.record({ type: "authority.granted", actionId, reason, leaseId, approvedBy: approval?.by });
      return tool;
    });
    if (!next || "execute" in next) return next;

    if (action.effect === "read" || log.state.definition.sandbox.ambientAccess) this.ask(action, next, []);
    else await this.#askGuarded(action, next);
    this.#held.delete(action);
    return undefined;
  }

  /** Whether the authority would let an unknown write be tried again. */
  mayRetry(action: ActionState): Promise<boolean> {
    return this.#decide(action, ({ decision, topic }) => {
      const approved = Boolean(action.decision ?? this.#run.log.state.standing(action, topic));
      return decision === "allow" || (decision === "ask" && approved);
    });
  }

  /** Requests approval, telling the approver of the identical writes that are unsettled elsewhere. */
  ask(action: ActionState, question: Question, rivals: readonly Rival[]): void {
    const { log } = this.#run;
    if (!this.#undecided(action)) return;
    // A new question gets a new id, so that a repeat of the old answer cannot settle it.
    const actionId = action.decision ? newIdWithin(log.state.runId) : action.actionId;
    const event = this.#approvalRequest(actionId, question, rivals);
    if (log.state.definition.sandbox.ambientAccess) {
      const why = "A run whose sandbox can act outside the journal is never replayed, so it cannot wait for approval.";
      log.record({ type: "authority.denied", actionId: action.actionId, reason: `${event.reason} ${why}` });
      return;
    }
    if (action.decision) {
      const { requestId, tool, input, sent, effect, secrets, resources, definition = "" } = action;
      log.record({ type: "action.cancelled", actionId: action.actionId, reason: `It is asked again as ${actionId}.` });
      log.record({
        type: "action.proposed",
        actionId,
        requestId,
        tool,
        input,
        sent,
        effect,
        secrets,
        resources,
        definition,
      });
    }
    log.record(event);
    void log.flush();
  }

  /** The request commits only if it names every rival, so of two that are made at once, one names the other. */
  async #askGuarded(action: ActionState, question: Question): Promise<void> {
    const { log } = this.#run;
    const { actionId } = action;
    for (let rivals: IntentResult = []; Array.isArray(rivals); ) {
      const event = this.#approvalRequest(actionId, question, rivals.filter(isCurrent));
      const { expiresAt } = event;
      rivals = await log.attempt({
        event,
        stillWanted: () => this.#undecided(action),
        mark: { actionId, key: writeKey(log.state, action), state: "waiting", expiresAt, accepts: rivals },
        volatile: true,
      });
    }
  }

  #approvalRequest(
    actionId: string,
    { reason, leaseId, topic, specific }: Question,
    rivals: readonly Rival[],
  ): ActionEventBody & { type: "approval.requested" } {
    const { approvalTtlMs } = this.#run.log.state.definition.limits;
    return {
      type: "approval.requested",
      actionId,
      reason: [reason, rivals.length > 0 && duplicateReason(rivals)].filter(Boolean).join(" "),
      leaseId,
      topic,
      expiresAt: Math.min(Date.now() + approvalTtlMs, 8.64e15),
      ...(rivals.length > 0 && { duplicateOf: rivals.map((rival) => rival.actionId) }),
      ...((specific || rivals.length > 0) && { specific: true }),
    };
  }

  #undecided(action: ActionState): boolean {
    return action.status === "queued" && !this.#run.halted;
  }

  /**
   * Asks the authority and acts on its verdict in one step. Parallel calls are asked at once; a verdict that rests on a
   * count of uses which has changed meanwhile is asked for again, one at a time.
   */
  async #decide<T>(action: ActionState, act: (verdict: Verdict) => T): Promise<T> {
    const { authority } = this.#run.controls;
    if (!authority) return act(REGISTERED);
    const attempt = async (): Promise<{ result: T } | undefined> => {
      const counted = new Map<string, number>();
      const verdict = await consult(authority, this.#request(action, counted));
      const stale = [...counted].some(([leaseId, uses]) => this.#uses(leaseId, action) !== uses);
      return stale ? undefined : { result: act(verdict) };
    };
    let done = await attempt();
    while (!done) {
      const retry = this.#retries.then(attempt);
      this.#retries = retry;
      done = await retry;
    }
    return done.result;
  }

  #request(action: ActionState, counted: Map<string, number>): AuthorityRequest {
    const { runId, definition } = this.#run.log.state;
    return {
      subject: definition.subject,
      tool: action.tool,
      input: copyOf(action.input),
      effect: action.effect,
      resources: [...(action.resources ?? [])],
      runId,
      metadata: structuredClone(definition.metadata),
      uses: (leaseId) => {
        const uses = this.#uses(leaseId, action);
        counted.set(leaseId, uses);
        return uses;
      },
    };
  }

  #uses(leaseId: string, except: ActionState): number {
    let uses = 0;
    for (const action of this.#run.log.state.actions.values()) {
      const holds = (action.leaseId ?? this.#held.get(action)) === leaseId;
      if (holds && action !== except && action.status !== "denied" && action.status !== "cancelled") uses++;
    }
    return uses;
  }

  /** In a repair, a write that differs from a completed one may be that write again with a changed detail. */
  #repairCaution({ effect, tool }: ActionState): string | undefined {
    const earlier = effect === "write" && unmatchedWrites(this.#run.log.state).find((call) => call.tool === tool);
    if (!earlier) return undefined;
    return `The run that this one repairs completed ${earlier.actionId} on this tool with other input, and this may repeat it.`;
  }
}

/** The tool's own question, if it has one. */
async function needsApproval(tool: Tool, action: ActionState): Promise<{ reason: string; topic?: string } | undefined> {
  const usual = "The tool needs approval.";
  try {
    const said =
      typeof tool.needsApproval === "function" ? await tool.needsApproval(copyOf(action.input)) : tool.needsApproval;
    if (!said) return undefined;
    const { reason, topic } = said as ToolQuestion;
    return { reason: String(reason || usual), topic: topic && String(topic) };
  } catch {
    return { reason: usual };
  }
}
