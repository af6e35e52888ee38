import type { Catalog } from "@x/catalog";
import {
  checkListeners,
  checkTexts,
  type PruneFilter,
  type RunFilter,
  readPruneFilter,
  readRunFilter,
} from "./arguments.ts";
import { checkName, runIdOf } from "./ids.ts";
import type { Artifact, Journal } from "./journal/journal.ts";
import { type Mask, Redactor } from "./results/masking.ts";
import { presentEvents } from "./results/observers.ts";
import { type RunRecord, type RunSummary, runRecord, runSummary } from "./results/run-record.ts";
import { type ActionSummary, summarize } from "./results/run-result.ts";
import { appendNote, type Note } from "./run/notes.ts";
import type { Controls } from "./run/run-context.ts";
import type { RunLog } from "./run/run-log.ts";
import type { ActionState, Decision } from "./state/action-state.ts";
import type { ApprovalScope, EventBody, JournalEvent, Observer } from "./state/events.ts";
import { LoadedRun, notFound, refused, type Scope } from "./state/loaded-run.ts";
import { hasExpired } from "./state/projections.ts";
import type { Authority } from "./tools/authority.ts";
import { type ToolSource, Toolset } from "./tools/toolset.ts";

export interface ClientOptions {
  journal: Journal;
  /** A function is called for each run and resume, which keeps what it gave until it pauses or ends. */
  tools: ToolSource;
  /** Without one, every registered tool is allowed. */
  authority?: Authority;
  /** Whether an error that a write threw means for certain that the tool answered with a failure. */
  isKnownFailure?: (error: unknown) => boolean;
  mask?: Mask;
  /** Hears every event that this client journals, for every run. */
  onEvent?: Observer;
  /** Puts inputs and replies, with secrets masked, on OpenTelemetry spans. */
  traceContent?: boolean;
}

export type StandingDecision = Decision & { actionId: string };

/** What all the subjects' views of one client share. */
interface Shared {
  controls: Controls;
  toolset(subject: string | undefined): Promise<Toolset> | Toolset;
  /** The runs that this process owns, whose latest events may not be stored yet. */
  logs: Map<string, RunLog>;
}

/**
 * The tools, the authority and the journal under which calls become actions, and a host's way to look at those actions
 * and decide on them. The client itself reaches every subject's runs; `for(subject)` reaches one's.
 */
export class ControlledToolClient {
  readonly subject: Scope;
  /** For `CodeActRunner`. */
  readonly shared: Shared;

  constructor(options: ClientOptions);
  constructor(parent: ControlledToolClient, subject: string);
  constructor(from: ClientOptions | ControlledToolClient, subject?: string) {
    this.subject = subject;
    this.shared = "shared" in from ? from.shared : share(from);
  }

  for(subject: string): ControlledToolClient {
    if (this.subject !== undefined && subject !== this.subject)
      throw refused("One subject's view cannot become another's.");
    return new ControlledToolClient(this, checkName("subject", subject));
  }

  /** A snapshot of the subject's tools. */
  async catalog(): Promise<Catalog> {
    return (await this.shared.toolset(this.subject)).catalog;
  }

  /** With `scope: "run"` it also covers this tool's other calls in the run. Deciding twice returns the first decision. */
  async approve(
    actionId: string,
    { by, reason, scope = "action" }: { by?: string; reason?: string; scope?: ApprovalScope } = {},
  ): Promise<StandingDecision> {
    if (scope !== "action" && scope !== "run") throw new TypeError('An approval\'s scope is "action" or "run".');
    return this.#decide(actionId, { type: "approval.granted", actionId, by, reason, scope });
  }

  deny(actionId: string, { by, reason }: { by?: string; reason?: string } = {}): Promise<StandingDecision> {
    return this.#decide(actionId, { type: "approval.denied", actionId, by, reason });
  }

  async action(actionId: string, { reveal = false }: { reveal?: boolean } = {}): Promise<ActionSummary> {
    const { state } = await this.loadAction(actionId);
    return summarize(state, state.actions.get(actionId) as ActionState, reveal ? undefined : new Redactor(state));
  }

  /** A run's program, outputs and actions as they stand, without resuming it. Secrets are masked in all of them. */
  async inspect(runId: string, { reveal = false }: { reveal?: boolean } = {}): Promise<RunRecord> {
    const run = await this.load(runId);
    return runRecord(run, reveal ? undefined : new Redactor(run.state));
  }

  /** Every event of a run, in order, with secrets masked unless `reveal` is set. */
  async history(runId: string, { reveal = false }: { reveal?: boolean } = {}): Promise<JournalEvent[]> {
    const { state, events } = await this.load(runId);
    return presentEvents(state, events, 1, reveal ? undefined : new Redactor(state));
  }

  /** Newest first. */
  async runs(filter: RunFilter = {}): Promise<RunSummary[]> {
    const { subject, ...rest } = readRunFilter(filter);
    if (!this.#reaches(subject)) return [];
    return (await this.shared.controls.journal.list({ ...rest, subject: this.subject ?? subject })).map(runSummary);
  }

  async artifact(artifactId: string): Promise<Artifact | undefined> {
    await this.shared.logs.get(runIdOf(artifactId))?.flush();
    const stored = await this.shared.controls.journal.artifact(String(artifactId));
    if (!stored || !this.#reaches(stored.subject)) return undefined;
    const { runId: _run, subject: _subject, ...artifact } = stored;
    return artifact;
  }

  /** Erases finished runs that last changed before a time, or that belong to a subject, and counts them. */
  async prune(filter: PruneFilter = {}): Promise<number> {
    const { before, subject = this.subject } = readPruneFilter(filter);
    if (before === undefined && subject === undefined) throw new TypeError("prune needs `before` or `subject`.");
    return this.#reaches(subject) ? this.shared.controls.journal.prune({ before, subject }) : 0;
  }

  /** For `CodeActRunner`. */
  async load(runId: string): Promise<LoadedRun> {
    await this.shared.logs.get(runId)?.flush();
    return LoadedRun.load(this.shared.controls.journal, runId, this.subject);
  }

  /** For `CodeActRunner`: the run that has this action. */
  async loadAction(actionId: string): Promise<LoadedRun> {
    const runId = runIdOf(actionId);
    await this.shared.logs.get(runId)?.flush();
    const run = await LoadedRun.find(this.shared.controls.journal, runId, this.subject);
    if (!run?.state.actions.has(actionId)) throw notFound("action", actionId);
    return run;
  }

  /** For `CodeActRunner`. If this process owns the run, it has read the note when this resolves. */
  async note(run: LoadedRun, write: (run: LoadedRun) => Note | undefined): Promise<LoadedRun> {
    const noted = await appendNote(this.shared.controls, run, write);
    await this.shared.logs.get(run.header.runId)?.flush();
    return noted;
  }

  #reaches(subject: string | undefined): boolean {
    return this.subject === undefined || subject === undefined || subject === this.subject;
  }

  async #decide(actionId: string, event: EventBody & { by?: string; reason?: string }): Promise<StandingDecision> {
    checkTexts({ by: event.by, reason: event.reason });
    const { state } = await this.note(await this.loadAction(actionId), (run) => {
      const action = run.state.actions.get(actionId) as ActionState;
      if (action.decision) return undefined;
      if (run.state.closed) throw refused(`The run of ${actionId} has ended, so there is nothing left to decide.`);
      if (action.status !== "awaiting_approval")
        throw refused(`${actionId} is not waiting for approval: it is ${action.status}.`);
      return hasExpired(action, Date.now()) ? undefined : { event };
    });
    const { decision, approval } = state.actions.get(actionId) as ActionState;
    return { actionId, ...(decision ?? { decision: "expired", at: approval?.expiresAt ?? 0 }) };
  }
}

function share(options: ClientOptions): Shared {
  const { journal, tools, authority, isKnownFailure, mask, onEvent, traceContent = false } = options;
  if (typeof journal?.commit !== "function")
    throw new TypeError("`journal` must be a Journal, such as a SqliteJournal.");
  if (authority !== undefined && typeof authority !== "function") {
    throw new TypeError("`authority` must be a function, such as the one that leases([…]) gives.");
  }
  if (
    mask !== undefined &&
    typeof mask !== "function" &&
    !(Array.isArray(mask) && mask.every((each) => typeof each === "string"))
  ) {
    throw new TypeError("`mask` must be a list of patterns, or a function.");
  }
  checkListeners({ onEvent });
  const fixed = typeof tools === "function" ? undefined : Toolset.of(tools);
  return {
    controls: { journal, authority, isKnownFailure, mask, onEvent, traceContent },
    toolset: typeof tools === "function" ? async (subject) => Toolset.of(await tools(subject)) : () => fixed as Toolset,
    logs: new Map(),
  };
}
