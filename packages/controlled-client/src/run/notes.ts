import type { Artifact } from "../journal/journal.ts";
import { announce } from "../results/observers.ts";
import { type EventBody, type StoredEvent, stamp } from "../state/events.ts";
import { LoadedRun } from "../state/loaded-run.ts";
import { foldNotes, indexOf, marksFor } from "../state/projections.ts";
import type { RunState } from "../state/run-state.ts";
import type { Controls } from "./run-context.ts";

export interface Note {
  event: EventBody;
  artifacts?: readonly Artifact[];
}

/**
 * Adds an event to a run that somebody else may own. `write` looks at the run and gives the note, or nothing if none is
 * needed; it is asked again whenever another writer was first. Resolves, once the note is on disk, to the run with it.
 */
export async function appendNote(
  { journal, onEvent }: Controls,
  first: LoadedRun,
  write: (run: LoadedRun) => Note | undefined,
): Promise<LoadedRun> {
  for (let run = first; ; run = await LoadedRun.load(journal, first.header.runId, undefined)) {
    const note = write(run);
    if (!note) return run;
    const { state, header } = run;
    const event = stamp(note.event);
    const changed = foldNotes(state, [event]);
    const result = await journal.commit({
      runId: header.runId,
      revision: header.revision,
      length: header.length,
      role: "note",
      leaseMs: 0,
      events: [JSON.stringify(event)],
      // An owner knows more than was just read, and brings the indexes up to date itself.
      index: header.owner ? undefined : indexOf(state),
      marks: event.type === "action.evidence" && header.owner ? [] : marksFor(state, changed),
      artifacts: note.artifacts ?? [],
      durable: true,
    });
    if (result.type !== "committed") continue;
    announce(onEvent ? [onEvent] : [], state, [event], result.length);
    return run;
  }
}

/** Journals what a write answered after its owner had given it up, or lost the run. It is only evidence, so it may fail. */
export async function appendEvidence(
  controls: Controls,
  own: RunState,
  answer: StoredEvent | EventBody,
): Promise<void> {
  if (answer.type !== "action.completed" && answer.type !== "action.failed" && answer.type !== "action.requeued")
    return;
  const { actionId } = answer;
  const error = "error" in answer ? answer.error : undefined;
  const reply = "reply" in answer ? answer.reply : undefined;
  const unstarted = answer.type === "action.requeued" || error?.outcome === "not_started";
  const outcome = answer.type === "action.completed" ? "completed" : unstarted ? "not_started" : "failed";
  try {
    await appendNote(controls, await LoadedRun.load(controls.journal, own.runId, undefined), ({ state }) => {
      const action = state.actions.get(actionId);
      if (action?.effect !== "write" || action.startedAt === undefined) return undefined;
      // Once the write has been started again, only the news that it happened still holds.
      if (outcome !== "completed" && action.startedAt !== own.actions.get(actionId)?.startedAt) return undefined;
      return { event: { type: "action.evidence", actionId, outcome, reply, error } };
    });
  } catch {}
}
