import { CANCELLED, type ErrorInfo, type Json, type OutputItem } from "@x/protocol";
import type { RunStatus } from "../journal/journal.ts";
import type { ProgramFrontend } from "../run/frontend.ts";
import type { ActionState, ActionStatus, Decision } from "../state/action-state.ts";
import type { Effect } from "../state/events.ts";
import { statusOf } from "../state/projections.ts";
import type { RunState } from "../state/run-state.ts";
import { Redactor } from "./masking.ts";
import { resultText } from "./result-text.ts";

export interface ActionSummary {
  actionId: string;
  runId: string;
  subject?: string;
  metadata?: Json;
  tool: string;
  /** With secrets masked. `action(actionId, { reveal: true })` has them. */
  input: Json;
  effect: Effect;
  status: ActionStatus;
  reason?: string;
  leaseId?: string;
  error?: ErrorInfo;
  /** What the authority asked about, if it said. */
  topic?: string;
  /** When its request for approval lapses. */
  expiresAt?: number;
  /** The identical, unsettled writes that it would repeat. */
  duplicateOf?: string[];
  decision?: Decision;
  /** In a repair, the earlier action whose reply it was given. */
  reusedFrom?: string;
  /** What a late answer says of a write whose outcome is unknown. */
  evidence?: "completed" | "failed" | "not_started";
  startedAt?: number;
  endedAt?: number;
}

export interface RunResult {
  runId: string;
  status: RunStatus;
  value?: Json;
  outputs: OutputItem[];
  error?: ErrorInfo;
  actions: ActionSummary[];
  /** The actions that wait for a decision or for reconciliation. */
  pending: ActionSummary[];
  /** What the model reads back, in at most `maxOutputBytes`. */
  text: string;
}

export function summarize(state: RunState, action: ActionState, redactor: Redactor | undefined): ActionSummary {
  const shown = redactor?.record(action) ?? action;
  const { subject, metadata } = state.definition;
  const { actionId, tool, input, effect, status } = shown;
  const summary: ActionSummary = { actionId, runId: state.runId, tool, input, effect, status };
  if (subject !== undefined) summary.subject = subject;
  if (metadata !== undefined) summary.metadata = metadata;
  if (status === "awaiting_approval") summary.expiresAt = action.approval?.expiresAt;
  if (action.approval?.topic !== undefined) summary.topic = action.approval.topic;
  if (action.approval?.duplicateOf) summary.duplicateOf = action.approval.duplicateOf;
  for (const field of OPTIONAL_FIELDS) if (shown[field] !== undefined) summary[field] = shown[field] as never;
  return summary;
}

const OPTIONAL_FIELDS = [
  "reason",
  "leaseId",
  "error",
  "decision",
  "reusedFrom",
  "evidence",
  "startedAt",
  "endedAt",
] as const;

export function actionsOf(state: RunState, redactor: Redactor | undefined): Pick<RunResult, "actions" | "pending"> {
  const actions = [...state.actions.values()]
    .sort((a, b) => a.requestId - b.requestId)
    .map((action) => summarize(state, action, redactor));
  const pending = actions.filter(({ status }) => status === "awaiting_approval" || status === "indeterminate");
  return { actions, pending };
}

/** The result of a run that has no owner. */
export function runResult(state: RunState, frontend: ProgramFrontend): RunResult {
  const redactor = new Redactor(state);
  const [unknown] = state.unknown;
  const interruption = state.stop?.type === "run.interrupted" && !state.closed ? state.stop.error : undefined;
  const status = interruption && !unknown ? "failed" : statusOf(state);
  const error =
    unknown?.error ?? state.ending?.error ?? interruption ?? (status === "cancelled" ? CANCELLED : undefined);
  const value = status === "completed" ? state.ending?.value : undefined;
  const result = {
    runId: state.runId,
    status,
    ...(value !== undefined && { value }),
    outputs: state.outputs,
    ...(error && { error: redactor.record({ ...error }) }),
    ...actionsOf(state, redactor),
  };
  return { ...result, text: resultText(result, state, frontend, redactor) };
}
