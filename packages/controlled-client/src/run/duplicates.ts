import type { Rival } from "../journal/journal.ts";
import type { ActionState } from "../state/action-state.ts";

/** A request for approval that has lapsed can no longer lead to a write. */
export function isCurrent({ expiresAt }: Rival): boolean {
  return expiresAt === undefined || expiresAt > Date.now();
}

/** What a write does about the identical writes that are unsettled in other runs. */
export function facing(action: ActionState, rivals: readonly Rival[]): "start" | "wait" | "ask" {
  if (rivals.some(({ state, ownerAlive }) => state === "started" && ownerAlive)) return "wait";
  const approved = action.decision !== undefined;
  const named = action.approval?.duplicateOf ?? [];
  // Of two that wait, the later one has named the earlier, so an approval need only know of those that have started.
  const accepted = (rival: Rival): boolean =>
    !isCurrent(rival) || (approved && (rival.state === "waiting" || named.includes(rival.actionId)));
  return rivals.every(accepted) ? "start" : "ask";
}

export function duplicateReason(rivals: readonly Rival[]): string {
  const described = rivals.slice(0, 3).map(({ actionId, state, ownerAlive }) => {
    if (state === "waiting") return `${actionId}, which is waiting for approval or to be resumed`;
    return state === "started" && ownerAlive
      ? `${actionId}, which is running`
      : `${actionId}, whose outcome is unknown`;
  });
  const more = rivals.length > described.length ? `, and ${rivals.length - described.length} more` : "";
  return `It is a duplicate of ${described.join(", and of ")}${more}.`;
}
