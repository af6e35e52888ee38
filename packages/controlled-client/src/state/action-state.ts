import type { ErrorInfo, ErrorKind } from "@x/protocol";
import type { ActionEventBody, Answer, ApprovalRequest, ApprovalScope, Call, Proposal } from "./events.ts";

/** `queued` has yet to be authorized or started: it waits for a slot, for `resume`, or behind an unknown write. */
export type ActionStatus =
  | "rejected"
  | "queued"
  | "awaiting_approval"
  | "denied"
  | "running"
  | "completed"
  | "failed"
  | "cancelled"
  | "indeterminate";

export interface Decision {
  decision: "approved" | "denied" | "expired";
  by?: string;
  reason?: string;
  scope?: ApprovalScope;
  at: number;
}

export interface ActionState extends Call, Answer, Partial<Pick<Proposal, "resources" | "definition">> {
  requestId: number;
  status: ActionStatus;
  reason?: string;
  leaseId?: string;
  approval?: ApprovalRequest & { at: number };
  decision?: Decision;
  reusedFrom?: string;
  evidence?: "completed" | "failed" | "not_started";
  reconciled?: "completed" | "failed" | "not_started";
  startedAt?: number;
  endedAt?: number;
}

export function isUnstarted({ status }: ActionState): boolean {
  return status === "queued" || status === "awaiting_approval";
}

/** Whether the program's call has its answer. */
export function isAnswered({ status }: ActionState): boolean {
  return status === "completed" || status === "failed" || status === "denied" || status === "rejected";
}

export function actionError(call: Call, kind: ErrorKind, message: string, outcome?: ErrorInfo["outcome"]): ErrorInfo {
  return { kind, message, tool: call.tool, callId: call.actionId, ...(outcome && { outcome }) };
}

/** The first decision stands. */
export function decide(action: ActionState, decision: Decision): void {
  if (action.status !== "awaiting_approval") return;
  action.decision = decision;
  action.status = "queued";
}

type Change = Exclude<ActionEventBody, { type: "action.proposed" | "action.rejected" }> & { at: number };

/**
 * An owner folds its own events before they are stored, and somebody else's decision only after, so the two may be
 * folded in either order. The owner's word on how an action ended therefore always wins.
 */
export function applyToAction(action: ActionState, event: Change): void {
  const settle = (status: ActionStatus, { reply, error }: Answer = {}): void => {
    Object.assign(action, { status, reply, error, endedAt: event.at });
  };
  const block = (reason: string): void => {
    action.reason = reason;
    settle("denied", { error: actionError(action, "blocked", `${action.tool} was not run. ${reason}`, "not_started") });
  };

  switch (event.type) {
    case "authority.granted":
      action.leaseId = event.leaseId;
      action.reason ??= event.reason;
      break;
    case "authority.denied":
      block(event.reason);
      break;
    case "approval.requested":
      Object.assign(action, { approval: event, leaseId: event.leaseId });
      // Its owner may have cancelled it while the request was being stored.
      if (action.status === "queued") Object.assign(action, { status: "awaiting_approval", reason: event.reason });
      break;
    case "approval.granted":
      decide(action, { decision: "approved", by: event.by, reason: event.reason, scope: event.scope, at: event.at });
      break;
    case "approval.denied":
      if (action.status !== "awaiting_approval") break;
      decide(action, { decision: "denied", by: event.by, reason: event.reason, at: event.at });
      block(`The approver denied it${event.reason ? `: ${event.reason}` : "."}`);
      break;
    case "approval.expired":
      action.decision = { decision: "expired", at: event.at };
      block("Its request for approval expired.");
      break;
    case "action.started":
      // A retry of an unknown write stays unknown until it succeeds.
      if (action.status !== "indeterminate") action.status = "running";
      action.startedAt = event.at;
      // That an earlier attempt failed, or never began, says nothing of this one.
      if (action.evidence !== "completed") action.evidence = undefined;
      break;
    case "action.requeued":
      action.status = "queued";
      break;
    case "action.completed":
      action.reusedFrom = event.reusedFrom;
      settle("completed", event);
      break;
    case "action.failed":
      settle("failed", event);
      break;
    case "action.indeterminate":
      Object.assign(action, { reason: event.error.message, reconciled: undefined });
      settle("indeterminate", event);
      break;
    case "action.cancelled":
      action.reason = event.reason;
      settle("cancelled");
      break;
    case "action.reconciled":
      if (action.status !== "indeterminate") break;
      action.reconciled = event.outcome;
      action.reason = `Reconciled as ${event.outcome}${event.by ? ` by ${event.by}` : ""}.`;
      settle(event.outcome === "not_started" ? "queued" : event.outcome, event);
      break;
    case "action.evidence":
      if (action.evidence !== "completed") action.evidence = event.outcome;
      // It was thought never to have started, and is about to run again.
      if (event.outcome === "completed" && action.reconciled === "not_started" && isUnstarted(action)) {
        action.reconciled = undefined;
        action.reason = "A late answer says that it completed after all.";
        settle("indeterminate", { error: actionError(action, "indeterminate", action.reason, "unknown") });
      }
      break;
  }
}
