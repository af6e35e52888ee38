import { setTimeout as delay } from "node:timers/promises";
import type { ErrorInfo, ProgramSandbox } from "@x/protocol";
import type { ControlledToolClient } from "../client.ts";
import type { RunHeader } from "../journal/journal.ts";
import type { EventBody, Observer } from "../state/events.ts";
import { refused } from "../state/loaded-run.ts";
import type { RunState } from "../state/run-state.ts";
import type { Toolset } from "../tools/toolset.ts";
import type { ProgramFrontend } from "./frontend.ts";
import { RunLog } from "./run-log.ts";
import { Stay, type StayOptions } from "./stay.ts";
import { loadTracing, RunTrace } from "./tracing.ts";

const MAX_POLL_MS = 200;

export interface OwnerSettings {
  sandbox: ProgramSandbox;
  frontend: ProgramFrontend;
  ownerTimeoutMs: number;
  writeGraceMs: number;
}

export interface Claim extends Pick<StayOptions, "resume" | "refusal"> {
  state: RunState;
  position: { revision: number; length: number };
  toolset: Toolset;
  /** Recorded in the commit that takes the run. */
  first?: EventBody;
  /** Whether to store the claim before the program starts. Otherwise it goes with the first action, or the ending. */
  upFront: boolean;
  signal?: AbortSignal;
  onEvent?: Observer;
}

/** A run whose header can be read again. */
export interface Watched {
  readonly header: RunHeader;
  refresh(): Promise<void>;
}

type Tenure = "released" | "lost" | "refused";

/** This process as an owner of runs. */
export class Owner {
  readonly settings: OwnerSettings;
  readonly #shared: ControlledToolClient["shared"];
  readonly #stays = new Set<Stay>();
  /** From before the commit that takes a run until after the one that releases it. */
  readonly #holds = new Set<Promise<Tenure>>();
  #closed = false;

  constructor(shared: ControlledToolClient["shared"], settings: OwnerSettings) {
    this.#shared = shared;
    this.settings = settings;
  }

  get closed(): boolean {
    return this.#closed;
  }

  owns(runId: string): boolean {
    return this.#shared.logs.has(runId);
  }

  checkOpen(): void {
    if (this.#closed) throw refused("This CodeAct instance has been closed.");
  }

  /** Takes the run and holds it until it stops. Says whether it got the run, and whether it kept it to the end. */
  async hold(claim: Claim): Promise<Tenure> {
    this.checkOpen();
    const holding = this.#hold(claim);
    this.#holds.add(holding);
    try {
      return await holding;
    } finally {
      this.#holds.delete(holding);
    }
  }

  async #hold({ state, position, toolset, first, upFront, signal, onEvent, resume, refusal }: Claim): Promise<Tenure> {
    const { controls, logs } = this.#shared;
    const { runId } = state;
    const observers = [controls.onEvent, onEvent].filter((observer) => observer !== undefined);
    const tracing = loadTracing();
    const api = tracing && (await tracing);
    const log = new RunLog(state, position, {
      journal: controls.journal,
      leaseMs: this.settings.ownerTimeoutMs,
      observers,
      runObserver: onEvent,
    });
    if (first) log.record(first);
    if (upFront) await log.flush(state.definition.sandbox.ambientAccess !== undefined);
    if (log.end instanceof Error) throw log.end;
    if (log.end) return "refused";

    const trace = api && new RunTrace(api, state, controls.traceContent);
    const stay = new Stay(
      { controls, log, toolset, observers, trace, halted: false },
      { ...this.settings, signal, resume, refusal },
    );
    if (this.#closed) stay.interrupt(CLOSED);
    this.#stays.add(stay);
    logs.set(runId, log);
    try {
      await stay.hold();
    } finally {
      trace?.end(log.end === "released");
      this.#stays.delete(stay);
      if (logs.get(runId) === log) logs.delete(runId);
    }
    return log.end === "released" ? "released" : "lost";
  }

  /** Keeps `run` up to date while it has a live owner and `keepWaiting` agrees. */
  async awaitOwner(run: Watched, keepWaiting: () => boolean = () => true): Promise<void> {
    for (let pollMs = 5; run.header.owner?.alive && keepWaiting(); pollMs = Math.min(2 * pollMs, MAX_POLL_MS)) {
      await delay(pollMs);
      this.checkOpen();
      await run.refresh();
    }
  }

  /** Lets go of every run, once its started writes have settled or had their grace period. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const stay of this.#stays) stay.interrupt(CLOSED);
    await Promise.allSettled(this.#holds);
  }
}

const CLOSED: ErrorInfo = { kind: "unavailable", message: "The host shut down during the run." };
