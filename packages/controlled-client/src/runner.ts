import { type Limits, newSeed, type ProgramSandbox, refuseUnknownOptions, resolveLimits } from "@x/protocol";
import { checkListeners, checkTexts } from "./arguments.ts";
import type { ControlledToolClient } from "./client.ts";
import { checkName, newRunId } from "./ids.ts";
import type { RunHeader } from "./journal/journal.ts";
import { type ActionSummary, type RunResult, runResult } from "./results/run-result.ts";
import { ambientGrant, isSameSubmission, type Submission, submissionOf, withinLimits } from "./run/definition.ts";
import { PLAIN_FRONTEND, type ProgramFrontend } from "./run/frontend.ts";
import { type Claim, Owner, type Watched } from "./run/owner.ts";
import { type Finding, reconciliationNote } from "./run/reconciliation.ts";
import { headerWatch, needsRecovery, recoverEach } from "./run/recovery.ts";
import { lineageOf } from "./run/repair.ts";
import { sandboxMismatch } from "./run/stay.ts";
import { maySettleItself } from "./run/unknown-writes.ts";
import { type Observer, stamp } from "./state/events.ts";
import { LoadedRun, refused } from "./state/loaded-run.ts";
import { canProgress } from "./state/projections.ts";
import { RunState } from "./state/run-state.ts";
import { Toolset } from "./tools/toolset.ts";

export interface RunnerOptions {
  client: ControlledToolClient;
  sandbox: ProgramSandbox;
  /** A run keeps the limits that it started with. */
  limits?: Partial<Limits>;
  /** By default a program runs as it was sent. */
  frontend?: ProgramFrontend;
  /** How long after its last heartbeat an owner counts as dead. Default 5 s. */
  ownerTimeoutMs?: number;
  /** How long started writes may take to settle once their run has stopped. Default 3 s. */
  writeGraceMs?: number;
}

export interface ResumeOptions {
  /** Aborting it cancels the run. */
  signal?: AbortSignal;
  /** Hears each event, with secrets masked, once it is journaled. It cannot affect the run. */
  onEvent?: Observer;
}

export interface RunOptions extends ResumeOptions {
  /** Sending the same program, input and subject under a known id resumes that run. Anything else is refused. */
  runId?: string;
  /** The program's `input`. */
  input?: unknown;
  /** Narrows the subject's tools to these exact names. */
  allowedTools?: readonly string[];
  /** Stored with the run, and given to the authority, to tools and with each action. */
  metadata?: unknown;
  /** A run that has ended. This one supersedes it, and is given its completed calls instead of repeating them. */
  repairs?: string;
  /** Overrides the runner's limits for this run. */
  limits?: Partial<Limits>;
}

const RUN_OPTIONS: Record<keyof RunOptions, true> = {
  runId: true,
  input: true,
  allowedTools: true,
  metadata: true,
  repairs: true,
  limits: true,
  signal: true,
  onEvent: true,
};

/** Runs programs through a sandbox, with each of their calls an action of the client. */
export class CodeActRunner {
  readonly client: ControlledToolClient;
  readonly limits: Readonly<Limits>;
  readonly #owner: Owner;

  constructor(options: RunnerOptions);
  constructor(parent: CodeActRunner, subject: string);
  constructor(from: RunnerOptions | CodeActRunner, subject = "") {
    if (#owner in from) {
      this.client = from.client.for(subject);
      this.limits = from.limits;
      this.#owner = from.#owner;
      return;
    }
    const { client, sandbox, limits, frontend = PLAIN_FRONTEND, ownerTimeoutMs = 5_000, writeGraceMs = 3_000 } = from;
    if (typeof sandbox?.start !== "function") throw new TypeError("`sandbox` must be a ProgramSandbox.");
    for (const [name, value] of Object.entries({ ownerTimeoutMs, writeGraceMs })) {
      if (!(Number.isInteger(value) && value > 0 && value < 2 ** 31))
        throw new RangeError(`${name} must be a whole number above 0.`);
    }
    this.client = client;
    this.limits = Object.freeze(resolveLimits(limits));
    this.#owner = new Owner(client.shared, { sandbox, frontend, ownerTimeoutMs, writeGraceMs });
  }

  /** The same runner, with one subject's tools, runs and approvals, and nobody else's. */
  for(subject: string): CodeActRunner {
    return new CodeActRunner(this, subject);
  }

  /** A program's failure is a result. Only misuse, and a journal that cannot be written, reject. */
  async run(code: string, options: RunOptions = {}): Promise<RunResult> {
    this.#owner.checkOpen();
    refuseUnknownOptions<RunOptions>(options, RUN_OPTIONS);
    checkListeners(options);
    const limits = options.limits ? resolveLimits(options.limits, this.limits) : this.limits;
    const submission = submissionOf(code, options, this.client.subject, limits, this.#owner.settings.sandbox);
    const runId = options.runId === undefined ? newRunId() : checkName("runId", options.runId);
    const { journal } = this.client.shared.controls;
    // It goes round again when another caller was first with this id, or with a repair of the same run.
    for (;;) {
      const known = options.runId === undefined ? undefined : await LoadedRun.find(journal, runId, undefined);
      if (known && !isSameSubmission(known.state.definition, withinLimits(submission).stored)) {
        throw refused(`The runId ${runId} is taken by a run with another program, input or subject.`);
      }
      if (known) return this.#resume(known, options);

      const claim = await this.#newClaim(runId, submission, options);
      const outcome = await this.#owner.hold(claim);
      if (outcome === "released") return this.#resultAfter(claim.state, options);
      if (outcome === "lost") return this.resume(runId, options);
    }
  }

  /** Takes a run as far as it can go now. It waits for a live owner, or for a dead one to expire, and looks again. */
  async resume(runId: string, options: ResumeOptions = {}): Promise<RunResult> {
    this.#owner.checkOpen();
    checkListeners(options);
    return this.#resume(await this.client.load(runId), options);
  }

  /** Nothing more starts once this resolves. A run with a live owner ends when its started writes have settled. */
  async cancel(runId: string, { by }: { by?: string } = {}): Promise<void> {
    checkTexts({ by });
    const run = await this.client.note(await this.client.load(runId), ({ state }) =>
      state.closed ? undefined : { event: { type: "cancel.requested", by } },
    );
    if (!run.header.owner?.alive && !run.header.finished) await this.#takeStock(await this.client.load(runId));
  }

  /**
   * Records what became of a write whose outcome was unknown. On resume the program gets that answer, or after
   * `not_started` the write is made. Reconciling twice leaves the first word standing.
   */
  async reconcile(actionId: string, found: Finding): Promise<ActionSummary> {
    checkTexts({ by: found?.by });
    let run = await this.client.loadAction(actionId);
    const running = (): boolean => run.state.actions.get(actionId)?.status === "running";
    if (running() && (await this.#isAbandoned(run)) && running()) {
      await this.#takeStock(run);
      run = await this.client.loadAction(actionId);
    }
    // Only a reply needs the tools, which a subject that has been removed may no longer have.
    const { catalog } =
      found?.outcome === "completed" ? await this.client.shared.toolset(run.state.definition.subject) : Toolset.of([]);
    await this.client.note(run, ({ state }) => reconciliationNote(state, actionId, found, catalog));
    return this.client.action(actionId);
  }

  /**
   * Resumes the runs whose owner has died or whose approvals are all decided, and gives the results of those that this
   * call took. It watches each run that has an owner until that one shows life or expires. If some cannot be resumed, it
   * still resumes the rest, and then rejects with an `AggregateError` that has their `results`.
   */
  async recover({ onEvent }: Pick<ResumeOptions, "onEvent"> = {}): Promise<RunResult[]> {
    this.#owner.checkOpen();
    checkListeners({ onEvent });
    const { subject, shared } = this.client;
    const { journal } = shared.controls;
    const listed = await journal.list({ subject, recoverableAt: Date.now() });
    return recoverEach(listed.reverse(), (header) =>
      this.#recover(header, { onEvent }).catch(async (error: unknown) => {
        // Either leaves nothing for this host to do.
        if (this.#owner.closed || (await journal.read(header.runId, header.length))?.header.pruned) return undefined;
        throw error;
      }),
    );
  }

  /** Stops the runs in progress so that they can be resumed elsewhere. It closes neither the journal nor the sandbox. */
  close(): Promise<void> {
    return this.#owner.close();
  }

  async #newClaim(runId: string, submission: Submission, options: RunOptions): Promise<Claim> {
    const { shared, subject } = this.client;
    const { sandbox, frontend } = this.#owner.settings;
    const { repairs, signal, onEvent } = options;
    const lineage =
      repairs === undefined ? { seed: newSeed() } : await lineageOf(shared.controls.journal, repairs, subject);
    const toolset = (await shared.toolset(subject)).narrow(submission.allowedTools);

    const { stored, refusal: oversized } = withinLimits(submission);
    const prepared = oversized ? { error: oversized } : await frontend.prepare(stored.code, toolset.catalog, sandbox);
    const runnable = "error" in prepared ? undefined : prepared;
    const grant =
      runnable && stored.sandbox.ambientAccess && (await ambientGrant(shared.controls.authority, runId, stored));
    const source = runnable?.source === stored.code ? undefined : runnable?.source;
    return {
      state: new RunState(
        runId,
        stamp({ type: "run.started", ...stored, source, mapping: runnable?.mapping, ...lineage }),
      ),
      position: { revision: 0, length: 0 },
      toolset,
      first: grant?.event,
      refusal: "error" in prepared ? prepared.error : grant?.refusal,
      upFront: options.runId !== undefined || repairs !== undefined || grant !== undefined,
      signal,
      onEvent,
    };
  }

  async #resume(first: LoadedRun, options: ResumeOptions): Promise<RunResult> {
    const { runId } = first.header;
    const { signal } = options;
    for (let run = first; ; run = await this.client.load(runId)) {
      await this.#owner.awaitOwner(run, () => !signal?.aborted || run.state.closed);
      if (signal?.aborted && !run.state.closed) await this.cancel(runId);
      else {
        const outcome = await this.#take(run, options, true);
        if (outcome === "released" || outcome === "idle") return this.#resultAfter(run.state, options);
      }
    }
  }

  /** An abort that came just as the run paused still cancels it. */
  #resultAfter(state: RunState, options: ResumeOptions): RunResult | Promise<RunResult> {
    if (options.signal?.aborted && !state.closed) return this.resume(state.runId, options);
    return runResult(state, this.#owner.settings.frontend);
  }

  /** Takes a run that has no live owner, if there is anything to do. Without `replay` it only tidies up. */
  async #take(
    run: LoadedRun,
    { signal, onEvent }: ResumeOptions,
    replay: boolean,
  ): Promise<"released" | "lost" | "refused" | "idle"> {
    const { state, header } = run;
    if (header.finished) return "idle";
    const { subject, allowedTools } = state.definition;
    const toolset = replay ? (await this.client.shared.toolset(subject)).narrow(allowedTools) : Toolset.of([]);
    const untidy = header.owner !== undefined || (state.cancelRequested && !state.ending);
    // Saying again that this sandbox will not do would lengthen the run with each `recover`.
    const knownUnfit =
      state.stop?.type === "run.interrupted" &&
      state.stop.error.message === sandboxMismatch(state, this.#owner.settings.sandbox)?.message;
    const promising = (canProgress(state, Date.now()) && !knownUnfit) || maySettleItself(state, toolset);
    if (!untidy && !(replay && promising)) return "idle";
    const resume = { after: state.stop, replay };
    return this.#owner.hold({
      state,
      position: header,
      toolset,
      first: { type: "run.resumed" },
      upFront: true,
      resume,
      signal,
      onEvent,
    });
  }

  /** Flags what a dead owner left running, and carries out a cancellation, without running the program or any tool. */
  async #takeStock(run: LoadedRun): Promise<void> {
    if (!run.header.owner?.alive) await this.#take(run, {}, false);
  }

  async #recover(header: RunHeader, options: ResumeOptions): Promise<RunResult | undefined> {
    const { journal } = this.client.shared.controls;
    if (this.#owner.owns(header.runId) || !(await this.#isAbandoned(headerWatch(journal, header)))) return undefined;
    const run = await this.client.load(header.runId);
    if (!needsRecovery(run.header) || (await this.#take(run, options, true)) !== "released") return undefined;
    return runResult(run.state, this.#owner.settings.frontend);
  }

  /** Whether the run has no live owner. If it seems to have one, the next heartbeat or the expiry tells. */
  async #isAbandoned(run: Watched): Promise<boolean> {
    const expiresAt = run.header.owner?.expiresAt;
    await this.#owner.awaitOwner(run, () => run.header.owner?.expiresAt === expiresAt);
    return !run.header.owner?.alive;
  }
}
