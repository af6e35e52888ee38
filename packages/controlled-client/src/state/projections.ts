import { hash } from "node:crypto";
import { canonicalJson } from "@x/protocol";
import type { RunIndex, RunStatus, WriteMark } from "../journal/journal.ts";
import { type ActionState, isAnswered } from "./action-state.ts";
import type { StoredEvent } from "./events.ts";
import type { RunState } from "./run-state.ts";

/** The status of a run that has no owner. An unknown write outranks whatever the program did. */
export function statusOf(state: RunState): RunStatus {
  if (state.unknown.size > 0) return "indeterminate";
  return state.ending?.status ?? (state.cancelRequested ? "cancelled" : "paused");
}

/** What the journal indexes for a run that has no owner. */
export function indexOf(state: RunState): RunIndex {
  const status = statusOf(state);
  if (state.cancelRequested && !state.ending) return { status, finished: false, dueAt: 0 };
  if (status !== "paused") return { status, finished: status !== "indeterminate" };
  // It stopped short of a pause, so branches that wait for no approval may have further to go.
  if (state.stop && state.stop.type !== "run.paused") return { status, finished: false, dueAt: 0 };
  const dueAt = [...state.awaiting].reduce((latest, action) => Math.max(latest, action.approval?.expiresAt ?? 0), 0);
  return { status, finished: false, dueAt };
}

export function hasExpired(action: ActionState, now: number): boolean {
  return action.status === "awaiting_approval" && (action.approval?.expiresAt ?? 0) <= now;
}

/** Whether replaying the program could take it any further. */
export function canProgress(state: RunState, now: number): boolean {
  if (state.closed || state.unknown.size > 0) return false;
  if (state.stop?.type !== "run.paused") return true;
  return [...state.actions.values()].some(
    (action) =>
      action.status === "queued" ||
      hasExpired(action, now) ||
      (isAnswered(action) && !state.deliveries.has(action.requestId)),
  );
}

const writeKeys = new WeakMap<ActionState, string>();

/** Identical writes of one subject have the same key. It is of what was sent, as a default may be a random id. */
export function writeKey(state: RunState, action: ActionState): string {
  let key = writeKeys.get(action);
  if (key === undefined) {
    key = hash(
      "sha256",
      canonicalJson([state.definition.subject ?? "", action.tool, action.sent ?? action.input]),
      "base64url",
    );
    writeKeys.set(action, key);
  }
  return key;
}

/** The write's entry in the index of unsettled ones, or `undefined` if it has never needed one. */
function markOf(state: RunState, action: ActionState): WriteMark | undefined {
  if (action.effect !== "write" || (!action.approval && action.startedAt === undefined)) return undefined;
  const mark = { actionId: action.actionId, key: writeKey(state, action) };
  switch (action.status) {
    case "awaiting_approval":
      return { ...mark, state: "waiting", expiresAt: action.approval?.expiresAt };
    case "queued":
      return { ...mark, state: "waiting" };
    case "running":
      return { ...mark, state: "started" };
    case "indeterminate":
      return { ...mark, state: "unknown" };
    default:
      return mark;
  }
}

/** Folds notes, and gives the actions that they may have changed. One approval for the run can decide many. */
export function foldNotes(state: RunState, notes: readonly StoredEvent[]): { actionId: string }[] {
  const waited = [...state.awaiting];
  for (const note of notes) state.apply(note);
  return [...notes.filter((note) => "actionId" in note), ...waited.filter((action) => !state.awaiting.has(action))];
}

/** The marks of the actions that these events are about. */
export function marksFor(state: RunState, events: readonly object[]): WriteMark[] {
  const marks = new Map<string, WriteMark | undefined>();
  for (const event of events) {
    const action = "actionId" in event ? state.actions.get(event.actionId as string) : undefined;
    if (action?.effect === "write" && !marks.has(action.actionId)) marks.set(action.actionId, markOf(state, action));
  }
  return [...marks.values()].filter((mark) => mark !== undefined);
}
