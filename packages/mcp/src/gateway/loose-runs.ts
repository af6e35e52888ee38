import { isDeepStrictEqual } from "node:util";
import type { CodeAct, RunRecord, RunResult } from "@x/codeact";
import { recordedOrigin } from "./origins.ts";

const MAX_KEPT = 20;
const MAX_SEARCHED = 100;
/** Any later, the same program is more likely meant again than sent again. */
const RESEND_WINDOW_MS = 3_600_000;

interface LooseRun extends Pick<RunRecord, "code" | "input"> {
  at: number;
  /** From another session, which may yet finish it. */
  adopted?: boolean;
  /** The result that the model has still to be told of. */
  untold?: RunResult;
}

/**
 * The runs that a session's model may send again, and so repeat their writes: those whose result never reached it, and
 * those that wait for its user.
 */
export class LooseRuns {
  readonly #codeact: CodeAct;
  readonly #workspace: string;
  readonly #runs = new Map<string, LooseRun>();
  readonly #cancelled = new Set<Promise<unknown>>();
  #adoption: Promise<void> | undefined;

  constructor(codeact: CodeAct, workspace: string) {
    this.#codeact = codeact;
    this.#workspace = workspace;
  }

  /** Makes a call once the cancelled ones have stopped, because only then is it known what they wrote. */
  async inTurn<Value>(signal: AbortSignal, call: () => Promise<Value>): Promise<Value> {
    while (this.#cancelled.size > 0) await Promise.allSettled(this.#cancelled);
    signal.throwIfAborted();
    const done = call();
    const onAbort = (): void => void this.#cancelled.add(done);
    signal.addEventListener("abort", onAbort);
    try {
      return await done;
    } finally {
      signal.removeEventListener("abort", onAbort);
      this.#cancelled.delete(done);
    }
  }

  /** The id of the loose run that has this program and input. */
  async find(code: string, input: unknown): Promise<string | undefined> {
    this.#adoption ??= this.#adopt().catch((error: unknown) => {
      this.#adoption = undefined;
      throw error;
    });
    await this.#adoption;
    for (const [runId, run] of [...this.#runs].reverse()) {
      if (run.at < Date.now() - RESEND_WINDOW_MS || !isSame(run, { code, input })) continue;
      // It may have been pruned since.
      const record = await this.#codeact.inspect(runId).catch(() => undefined);
      if (record && (!run.adopted || isUnfinished(record))) return runId;
    }
    return undefined;
  }

  /** The model will not get this result. */
  async unheard(result: RunResult): Promise<void> {
    if (isRisky(result)) await this.#keep(result.runId, wrote(result) ? result : undefined);
  }

  /** The model gets this result, which also answers for the `earlier` run that it went on from. */
  async heard(result: RunResult, earlier = result.runId): Promise<void> {
    for (const runId of [earlier, result.runId]) this.#runs.delete(runId);
    if (result.pending.length > 0) await this.#keep(result.runId, undefined);
  }

  /** The unheard runs that changed something, each given once. */
  news(): RunResult[] {
    return [...this.#runs.values()].flatMap((run) => {
      const { untold = [] } = run;
      run.untold = undefined;
      return untold;
    });
  }

  async #keep(runId: string, untold: RunResult | undefined): Promise<void> {
    const { code, input, repairs = runId } = await this.#codeact.inspect(runId, { reveal: true });
    for (const old of [repairs, runId]) this.#runs.delete(old);
    this.#runs.set(runId, { code, input, at: Date.now(), untold });
    for (const old of [...this.#runs.keys()].slice(0, -MAX_KEPT)) this.#runs.delete(old);
  }

  /** A client that lost its connection or its gateway comes back as a new session, with the same conversation. */
  async #adopt(): Promise<void> {
    const recent = (await this.#codeact.runs({ limit: MAX_SEARCHED })).filter((run) => {
      const { session, workspace } = recordedOrigin(run);
      const isNear = session && workspace === this.#workspace && run.updatedAt > Date.now() - RESEND_WINDOW_MS;
      return isNear && isUnfinished(run);
    });
    for (const { runId, updatedAt: at } of recent.slice(0, MAX_KEPT).reverse()) {
      const { code, input, ...record } = await this.#codeact.inspect(runId, { reveal: true });
      if (isRisky(record) && !this.#runs.has(runId)) this.#runs.set(runId, { code, input, at, adopted: true });
    }
  }
}

function isSame(run: LooseRun, { code, input }: { code: string; input: unknown }): boolean {
  return run.code === code && isDeepStrictEqual(run.input ?? null, input ?? null);
}

function isUnfinished({ status, supersededBy }: Pick<RunRecord, "status" | "supersededBy">): boolean {
  return status !== "completed" && status !== "failed" && !supersededBy;
}

function isRisky(run: Pick<RunResult, "actions" | "pending">): boolean {
  return run.pending.length > 0 || wrote(run);
}

function wrote({ actions }: Pick<RunResult, "actions">): boolean {
  return actions.some(
    ({ effect, startedAt, reusedFrom }) => effect === "write" && (startedAt !== undefined || reusedFrom),
  );
}
