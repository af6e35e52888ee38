import { setTimeout as delay } from "node:timers/promises";
import type { ErrorInfo, ProgramSandbox } from "@x/protocol";
import type { ControlledToolClient } from "../client.ts";
import type { EventBody, Observer } from "../state/events.ts";
import { type LoadedRun, refused } from "../state/loaded-run.ts";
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

/** This process as an owner of runs. */
export class Owner {
  readonly settings: OwnerSettings;
  readonly #shared: ControlledToolClient["shared"];
  readonly #stays = new Map<string, { stay: Stay; done: Promise<void> }>();
  #closed = false;

  constructor(shared: ControlledToolClient["shared"], settings: OwnerSettings) {
    this.#shared = shared;
    this.settings = settings;
  }

  owns(runId: string): boolean {
    return this.#stays.has(runId);
  }

  checkOpen(): void {
    if (this.#closed) throw refused("This CodeAct instance has been closed.");
  }

  /** Takes the run and holds it until it stops. Says whether it got the run, and whether it kept it to the end. */
  async hold({
    state,
    position,
    toolset,
    first,
    upFront,
    signal,
    onEvent,
    resume,
    refusal,
  }: Claim): Promise<"released" | "lost" | "refused"> {
    this.checkOpen();
    const { controls, logs } = this.#shared;
    const { runId } = state;
    const observers = [controls.onEvent, onEvent].filter((observer) => observer !== undefined);
    const log = new RunLog(state, position, {
      journal: controls.journal,
      leaseMs: this.settings.ownerTimeoutMs,
      observers,
      runObserver: onEvent,
    });
    const tracing = loadTracing();
    const api = tracing && (await tracing);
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
    const done = stay.hold();
    const entry = { stay, done: done.catch(() => {}) };
    this.#stays.set(runId, entry);
    logs.set(runId, log);
    try {
      await done;
    } finally {
      trace?.end(log.end === "released");
      if (this.#stays.get(runId) === entry) this.#stays.delete(runId);
      if (logs.get(runId) === log) logs.delete(runId);
    }
    return log.end === "released" ? "released" : "lost";
  }

  /** Keeps `run` up to date while it has a live owner and `keepWaiting` agrees. */
  async awaitOwner(run: LoadedRun, keepWaiting: () => boolean = () => true): Promise<void> {
    for (let pollMs = 5; run.header.owner?.alive && keepWaiting(); pollMs = Math.min(2 * pollMs, MAX_POLL_MS)) {
      await delay(pollMs);
      this.checkOpen();
      await run.refresh();
    }
  }

  /** Lets go of every run, once its started writes have settled or had their grace period. */
  async close(): Promise<void> {
    this.#closed = true;
    const stays = [...this.#stays.values()];
    for (const { stay } of stays) stay.interrupt(CLOSED);
    await Promise.all(stays.map(({ done }) => done));
  }
}

const CLOSED: ErrorInfo = { kind: "unavailable", message: "The host shut down during the run." };
