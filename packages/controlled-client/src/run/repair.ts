import { canonicalJson, type Json } from "@x/protocol";
import type { Journal } from "../journal/journal.ts";
import type { ActionState } from "../state/action-state.ts";
import type { InheritedCall, RunDefinition } from "../state/events.ts";
import { LoadedRun, refused } from "../state/loaded-run.ts";
import type { RunState } from "../state/run-state.ts";

/** What a repair takes from the latest run of the lineage of `runId`. */
export async function lineageOf(
  journal: Journal,
  runId: string,
  subject: string | undefined,
): Promise<Pick<RunDefinition, "repairs" | "inherited" | "seed">> {
  let latest = await LoadedRun.load(journal, runId, subject ?? "");
  while (latest.header.supersededBy) latest = await LoadedRun.load(journal, latest.header.supersededBy, subject ?? "");
  const { header, state } = latest;

  const cannot = `The run ${header.runId} cannot be repaired`;
  if (state.unknown.size > 0) throw refused(`${cannot} until its writes with an unknown outcome are reconciled.`);
  if (!header.finished) throw refused(`${cannot}, because it has not ended. Resume or cancel it first.`);
  if (state.definition.sandbox.ambientAccess) throw refused(`${cannot}: its sandbox could act outside the journal.`);
  return { repairs: header.runId, inherited: bequest(state), seed: state.definition.seed };
}

/** The lineage's completed calls, up to its last completed write. */
function bequest(state: RunState): InheritedCall[] {
  const own = [...state.actions.values()]
    .filter(({ status }) => status === "completed")
    .sort((a, b) => a.requestId - b.requestId);
  const unused = unusedCalls(state);
  const lastOwnWrite = own.findLastIndex(isWrite);
  const lastUnusedWrite = unused.findLastIndex(isWrite);
  // A read that was itself inherited came before the writes that this run did not reach.
  const kept = own.filter((action, index) => index <= lastOwnWrite || (action.reusedFrom && lastUnusedWrite >= 0));
  return [...kept.map(toInherited), ...unused.slice(0, lastUnusedWrite + 1)];
}

function toInherited({ actionId, tool, input, sent, effect, secrets, reply, error }: ActionState): InheritedCall {
  return { actionId, tool, input, sent, effect, secrets, reply, error };
}

function isWrite({ effect }: InheritedCall): boolean {
  return effect === "write";
}

function unusedCalls(state: RunState): InheritedCall[] {
  const { inherited = [] } = state.definition;
  if (inherited.length === 0) return [];
  const used = new Set([...state.actions.values()].map((action) => action.reusedFrom));
  return inherited.filter((call) => !used.has(call.actionId));
}

/** The lineage's completed writes that this run has not asked for. */
export function unmatchedWrites(state: RunState): InheritedCall[] {
  return unusedCalls(state).filter(isWrite);
}

/** The inherited calls that a repair can still be given. The nth identical call gets the nth reply. */
export class Inheritance {
  readonly #calls: Map<string, InheritedCall[]>;

  constructor(state: RunState) {
    this.#calls = Map.groupBy(unusedCalls(state), (call) => canonicalJson([call.tool, sentInput(call)]));
  }

  take(tool: string, sent: Json): InheritedCall | undefined {
    return this.#calls.size === 0 ? undefined : this.#calls.get(canonicalJson([tool, sent]))?.shift();
  }
}

/** The input as the program sent it. */
export function sentInput({ input, sent }: Pick<InheritedCall, "input" | "sent">): Json {
  return sent === undefined ? input : sent;
}
