import type { CatalogRequest, ErrorInfo, Json, OutputItem, TimerRequest } from "@x/protocol";
import { JournalError } from "../journal/journal.ts";
import { type ActionState, applyToAction, type Decision, decide } from "./action-state.ts";
import type { RunDefinition, StoredEvent } from "./events.ts";

export interface OtherRequest {
  request: CatalogRequest | TimerRequest;
  /** The run's active time and the program's clock when it was made, which say when a timer is due. */
  elapsedMs: number;
  clock: number;
}

export type DeliveryEvent = StoredEvent & { type: "request.delivered" };

export interface Ending {
  status: "completed" | "failed" | "cancelled";
  value?: Json;
  error?: ErrorInfo;
}

/** Events that somebody other than the owner may write. */
const NOTES: ReadonlySet<string> = new Set([
  "approval.granted",
  "approval.denied",
  "action.reconciled",
  "action.evidence",
  "cancel.requested",
]);

/** A run is the fold of its events, and this is that fold. Nothing else changes it. */
export class RunState {
  readonly runId: string;
  readonly definition: RunDefinition;
  readonly startedAt: number;
  readonly actions: Map<string, ActionState> = new Map();
  /** By request id. */
  readonly requests: Map<number, ActionState | OtherRequest> = new Map();
  /** By request id, in the order of delivery. */
  readonly deliveries: Map<number, DeliveryEvent> = new Map();
  readonly answers: string[] = [];
  readonly outputs: OutputItem[] = [];
  /** The writes whose outcome is unknown. */
  readonly unknown: Set<ActionState> = new Set();
  /** The actions that wait for a decision. */
  readonly awaiting: Set<ActionState> = new Set();
  /** The actions that have a secret in their input. */
  readonly secretive: ActionState[] = [];
  /** Approvals for the rest of the run, by the hash of the tool's definition and the topic. */
  readonly #standing: Map<string, Decision> = new Map();
  /** Why the last owner let go without an ending. Absent while there is an owner, and after one has died. */
  stop: (StoredEvent & { type: "run.paused" | "run.indeterminate" | "run.interrupted" }) | undefined;
  ending: Ending | undefined;
  cancelRequested = false;
  /** The program's clock. */
  clock: number;
  /** Time spent with an owner, up to the owner's latest event. */
  elapsedMs = 0;
  #activeAt: number;

  constructor(runId: string, first: StoredEvent | undefined) {
    if (first?.type !== "run.started") throw new JournalError(`The journal's record of ${runId} is damaged.`);
    this.runId = runId;
    this.definition = first;
    this.startedAt = first.at;
    this.clock = first.at;
    this.#activeAt = first.at;
  }

  /** No action may start, now or ever. */
  get closed(): boolean {
    return this.ending !== undefined || this.cancelRequested;
  }

  activeMsAt(time: number): number {
    return this.elapsedMs + Math.max(0, time - this.#activeAt);
  }

  apply(event: StoredEvent): void {
    if (!NOTES.has(event.type)) {
      if (event.type !== "run.resumed") this.elapsedMs = this.activeMsAt(event.at);
      this.#activeAt = event.type === "run.resumed" ? event.at : Math.max(this.#activeAt, event.at);
    }
    switch (event.type) {
      case "run.resumed":
        this.stop = undefined;
        break;
      case "run.paused":
      case "run.indeterminate":
      case "run.interrupted":
        this.stop = event;
        break;
      case "run.completed":
        this.ending = { status: "completed", value: event.value };
        break;
      case "run.failed":
      case "run.cancelled":
        this.ending = { status: event.type === "run.failed" ? "failed" : "cancelled", error: event.error };
        break;
      case "cancel.requested":
        this.cancelRequested = true;
        break;
      case "request.made":
        this.requests.set(event.requestId, { request: event.request, elapsedMs: this.elapsedMs, clock: this.clock });
        break;
      case "request.delivered":
        this.deliveries.set(event.requestId, event);
        this.clock = event.now;
        break;
      case "program.output":
        this.outputs.push(event.item);
        break;
      case "program.answer":
        this.answers.push(event.answer);
        break;
      case "action.proposed":
      case "action.rejected": {
        const action: ActionState = { ...event, status: "queued" };
        if (event.type === "action.rejected")
          Object.assign(action, { status: "rejected", reason: event.error.message });
        this.actions.set(action.actionId, action);
        this.requests.set(action.requestId, action);
        if (action.secrets) this.secretive.push(action);
        break;
      }
      case "run.started":
      case "sandbox.granted":
      case "sandbox.denied":
        break;
      default:
        this.#applyToAction(event);
    }
  }

  #applyToAction(event: Parameters<typeof applyToAction>[1]): void {
    const action = this.actions.get(event.actionId);
    if (!action) throw new JournalError(`The journal's record of ${this.runId} is damaged, or from a newer release.`);
    applyToAction(action, event);
    if (action.status === "indeterminate") this.unknown.add(action);
    else this.unknown.delete(action);
    if (action.status === "awaiting_approval") this.awaiting.add(action);
    else this.awaiting.delete(action);

    if (event.type === "approval.requested") this.#cover(action);
    if (event.type === "approval.granted" && action.decision?.scope === "run") {
      this.#standing.set(standingKey(action, action.approval?.topic), action.decision);
      for (const other of this.awaiting) this.#cover(other);
    }
    // With no run left to start it, a write that never started is simply cancelled.
    if (event.type === "action.reconciled" && action.status === "queued" && this.ending) action.status = "cancelled";
  }

  /** The approval for the whole run that answers this question about the action's tool. */
  standing(action: ActionState, topic: string | undefined): Decision | undefined {
    return this.#standing.get(standingKey(action, topic));
  }

  #cover(action: ActionState): void {
    const standing = this.standing(action, action.approval?.topic);
    if (!standing || action.approval?.specific) return;
    decide(action, standing);
    this.awaiting.delete(action);
  }
}

function standingKey({ definition }: ActionState, topic = ""): string {
  return `${definition} ${topic}`;
}

export function isAction(request: ActionState | OtherRequest): request is ActionState {
  return "actionId" in request;
}
