import { setTimeout as delay } from "node:timers/promises";
import type { ToolRequest } from "@x/protocol";
import pLimit, { type LimitFunction } from "p-limit";
import type { Rival } from "../journal/journal.ts";
import { type ActionState, isAnswered, isUnstarted } from "../state/action-state.ts";
import { hasExpired, writeKey } from "../state/projections.ts";
import { failureOf, isRefusal, messageOf } from "../tools/replies.ts";
import type { Tool, ToolContext } from "../tools/tool.ts";
import { facing, isCurrent } from "./duplicates.ts";
import { Gatekeeper } from "./gatekeeper.ts";
import { Invoker, releaseAfterCall, type Settlement, unknownOutcome } from "./invocation.ts";
import { appendEvidence } from "./notes.ts";
import { Pacer } from "./pacer.ts";
import { copyOf, propose } from "./propose.ts";
import { Inheritance } from "./repair.ts";
import type { RunContext } from "./run-context.ts";

/** An action that waited longer than this for its turn goes before the authority again. */
const GRANT_LIFE_MS = 250;
const MAX_RIVAL_POLL_MS = 200;

export interface DispatchListener {
  /** The program can have the action's answer. `json` is that of its reply, when it is at hand. */
  onAnswered(action: ActionState, json?: string): void;
  /** No action is being worked on any more. */
  onRest(): void;
  onFault(error: Error): void;
}

/** Takes each action along its path: proposal, authority, a slot, the start on disk, the executor, the outcome. */
export class Dispatcher {
  readonly gatekeeper: Gatekeeper;
  readonly invoker: Invoker;
  readonly #run: RunContext;
  readonly #listener: DispatchListener;
  readonly #inheritance: Inheritance;
  readonly #pacer = new Pacer();
  #slots: LimitFunction | undefined;
  #tasks = 0;
  /** The actions that are on their way, and how to abort each. */
  readonly #active = new Map<ActionState, AbortController>();
  /** The writes from the attempt to record their start until their outcome is recorded. */
  readonly #writing = new Map<ActionState, Promise<unknown>>();

  constructor(run: RunContext, resumed: boolean, listener: DispatchListener) {
    this.#run = run;
    this.#listener = listener;
    this.gatekeeper = new Gatekeeper(run);
    this.invoker = new Invoker(run, resumed);
    this.#inheritance = new Inheritance(run.log.state);
  }

  get resting(): boolean {
    return this.#tasks === 0;
  }

  get writing(): boolean {
    return this.#writing.size > 0;
  }

  call(requestId: number, request: ToolRequest): void {
    this.#track(async () => {
      const { log } = this.#run;
      while (this.#pacer.spent) await this.#pacer.rest();
      if (this.#run.halted) return;
      const proposed = this.#pacer.time(() => propose(this.#run, this.#inheritance, requestId, request));
      const events = Array.isArray(proposed) ? proposed : await proposed;
      if (this.#run.halted) return;
      for (const event of events) log.record(event);
      await this.#advance(log.state.requests.get(requestId) as ActionState);
    });
  }

  /** Looks at every action, after a resume or a note. Answers that are there already go first. */
  review(): void {
    const { log } = this.#run;
    const actions = [...log.state.actions.values()].filter((action) => !this.#active.has(action));
    for (const action of actions) {
      if (hasExpired(action, Date.now())) log.record({ type: "approval.expired", actionId: action.actionId });
      if (isAnswered(action)) this.#listener.onAnswered(action);
    }
    for (const action of actions) {
      // A read that an earlier owner left running is simply made again.
      const interruptedRead = action.status === "running" && action.effect === "read";
      if (interruptedRead || (action.status === "queued" && log.state.unknown.size === 0)) {
        this.#track(() => this.#advance(action, interruptedRead));
      }
    }
  }

  /** Aborts all but started writes. With `cancel`, what has not started never will, and running reads are given up. */
  abort(cancel: string | undefined): void {
    const { log } = this.#run;
    for (const action of log.state.actions.values()) {
      const dropped = isUnstarted(action) || (action.status === "running" && action.effect === "read");
      if (cancel && dropped && !this.#writing.has(action)) {
        log.record({ type: "action.cancelled", actionId: action.actionId, reason: cancel });
      }
    }
    for (const [action, controller] of this.#active) {
      if (!this.#writing.has(action) && !isAnswered(action)) controller.abort();
    }
  }

  /** Waits for started writes. Those that outlast the grace period are aborted, and their outcome is unknown. */
  async drain(graceMs: number): Promise<void> {
    const timeout = new AbortController();
    await Promise.race([Promise.all(this.#writing.values()), delay(graceMs, undefined, timeout).catch(() => {})]);
    timeout.abort();
    // A start that is still on its way to the disk ends by itself, without entering its executor.
    await Promise.all([...this.#writing].flatMap(([action, done]) => (action.status === "running" ? [] : [done])));
    for (const action of [...this.#writing.keys()]) {
      this.#run.log.record(unknownOutcome(action, `It had not answered ${graceMs} ms after the run stopped.`));
      this.#active.get(action)?.abort();
    }
  }

  #track(task: () => Promise<void>): void {
    this.#tasks++;
    task()
      .catch((error: Error) => this.#listener.onFault(error))
      .then(() => --this.#tasks === 0 && this.#listener.onRest());
  }

  async #advance(action: ActionState, interruptedRead = false): Promise<void> {
    const controller = new AbortController();
    this.#active.set(action, controller);
    if (interruptedRead) this.#run.log.record({ type: "action.requeued", actionId: action.actionId });
    const json = action.status === "queued" ? await this.#perform(action, controller) : undefined;
    this.#active.delete(action);
    if (this.#run.halted) return;
    if (isAnswered(action)) this.#listener.onAnswered(action, json);
    // A decision or a reconciliation came in while it was still counted as active.
    else if (action.status === "queued" && this.#mayStart(action)) await this.#advance(action);
  }

  /** Gives the JSON of the reply, if there is one. */
  async #perform(action: ActionState, controller: AbortController): Promise<string | undefined> {
    const context = this.invoker.context(action, controller);
    const tool = await this.gatekeeper.authorize(action);
    const grantedAt = performance.now();
    if (!tool) return undefined;
    const release = tool.beforeStart && (await this.#prepare(action, tool, context));
    try {
      return await this.#start(action, tool, context, grantedAt);
    } finally {
      releaseAfterCall(release);
    }
  }

  async #start(action: ActionState, tool: Tool, context: ToolContext, grantedAt: number): Promise<string | undefined> {
    this.#slots ??= pLimit(this.#run.log.state.definition.limits.maxConcurrentToolCalls);
    for (let accepted: Rival[] = []; ; ) {
      const outcome = await this.#slots(async () => {
        if (this.#mayStart(action) && performance.now() - grantedAt > GRANT_LIFE_MS) {
          if (!(await this.gatekeeper.authorize(action, true))) return undefined;
          grantedAt = performance.now();
        }
        return action.effect === "read"
          ? this.#read(action, tool, context)
          : this.#write(action, tool, context, accepted);
      });
      if (!Array.isArray(outcome)) return outcome;
      accepted = await this.#outwait(action, outcome);
      if (!this.#mayStart(action)) return undefined;
      if (facing(action, accepted) === "ask") {
        return void this.gatekeeper.ask(action, { leaseId: action.leaseId }, accepted.filter(isCurrent));
      }
    }
  }

  /** Waits while an identical write is running elsewhere, and gives the rivals that are left. */
  async #outwait(action: ActionState, first: Rival[]): Promise<Rival[]> {
    const { log, controls } = this.#run;
    let rivals = first;
    for (let pollMs = 5; this.#mayStart(action) && facing(action, rivals) === "wait"; pollMs *= 2) {
      await delay(Math.min(pollMs, MAX_RIVAL_POLL_MS));
      if (this.#mayStart(action)) rivals = await controls.journal.rivals(writeKey(log.state, action), log.state.runId);
    }
    return rivals;
  }

  #mayStart(action: ActionState): boolean {
    const { halted, log } = this.#run;
    return action.status === "queued" && !halted && !log.state.closed && log.state.unknown.size === 0;
  }

  async #prepare(action: ActionState, tool: Tool, context: ToolContext): Promise<unknown> {
    try {
      if (this.#mayStart(action)) return await tool.beforeStart?.(copyOf(action.input), context);
    } catch (thrown) {
      if (!this.#mayStart(action)) return undefined;
      const { actionId } = action;
      this.#run.log.record(
        isRefusal(thrown)
          ? { type: "authority.denied", actionId, reason: messageOf(thrown) }
          : { type: "action.failed", actionId, error: { ...failureOf(action, thrown), outcome: "not_started" } },
      );
    }
    return undefined;
  }

  async #read(action: ActionState, tool: Tool, context: ToolContext): Promise<string | undefined> {
    const { log } = this.#run;
    if (this.#mayStart(action) && !log.confirmed) await log.flush();
    if (!this.#mayStart(action)) return undefined;
    log.record({ type: "action.started", actionId: action.actionId });
    const settlement = await this.invoker.execute(action, tool, context);
    return this.#run.halted ? undefined : this.#settle(settlement);
  }

  async #write(
    action: ActionState,
    tool: Tool,
    context: ToolContext,
    accepts: Rival[],
  ): Promise<string | undefined | Rival[]> {
    if (!this.#mayStart(action)) return undefined;
    const { log, controls } = this.#run;
    const { actionId } = action;
    const done = Promise.withResolvers<void>();
    this.#writing.set(action, done.promise);
    try {
      const started = await log.attempt({
        event: { type: "action.started", actionId },
        stillWanted: () => this.#mayStart(action),
        mark: { actionId, key: writeKey(log.state, action), state: "started", accepts },
      });
      if (started !== true) return started || undefined;
      if (!log.confirmed) await log.flush();
      // The run stopped, passed to another owner or met an unknown write while the start was being stored.
      if (this.#run.halted || log.state.unknown.size > 0) {
        if (action.status === "running") log.record({ type: "action.requeued", actionId });
        return undefined;
      }

      const settlement = await this.invoker.execute(action, tool, context);
      if (action.status === "running" && !log.end) {
        void log.flush();
        return this.#settle(settlement);
      }
      void appendEvidence(controls, log.state, settlement.event);
      return undefined;
    } finally {
      this.#writing.delete(action);
      done.resolve();
    }
  }

  #settle({ event, artifacts, json }: Settlement): string | undefined {
    this.#run.log.record(event, artifacts);
    return json;
  }
}
