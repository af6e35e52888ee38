import { CANCELLED, type ErrorInfo, limitError, type ProgramOutcome, type ProgramSandbox } from "@x/protocol";
import type { EventBody } from "../state/events.ts";
import type { RunState } from "../state/run-state.ts";
import { Conversation } from "./conversation.ts";
import { Dispatcher } from "./dispatcher.ts";
import type { ProgramFrontend } from "./frontend.ts";
import { appendEvidence } from "./notes.ts";
import type { RunContext } from "./run-context.ts";
import { flagOrphanedWrites, settleUnknownWrites } from "./unknown-writes.ts";

export interface StayOptions {
  sandbox: ProgramSandbox;
  frontend: ProgramFrontend;
  writeGraceMs: number;
  signal: AbortSignal | undefined;
  /** Present on a resume: why the last owner let go, if it did so in good order. */
  resume?: { after: RunState["stop"]; replay: boolean };
  /** Ends a new run before its program starts. */
  refusal?: ErrorInfo;
}

/** Why an owner lets go. `undefined` events mean that it has nothing to add, or that it no longer can. */
type Exit = { event: EventBody | undefined; ends: boolean };

const NEVER_REPLAYED: ErrorInfo = {
  kind: "diverged",
  message:
    "The run was interrupted, and cannot go on: its sandbox can act outside the journal, so it is never replayed.",
};

/** One owner's stay with a run, from taking it until it ends, pauses or is lost. */
export class Stay {
  readonly #run: RunContext;
  readonly #state: RunState;
  readonly #options: StayOptions;
  readonly #dispatcher: Dispatcher;
  readonly #conversation: Conversation;
  #exit: Exit | undefined;
  #fault: Error | undefined;
  #wake: () => void = () => {};

  constructor(run: RunContext, options: StayOptions) {
    this.#run = run;
    this.#state = run.log.state;
    this.#options = options;
    this.#dispatcher = new Dispatcher(run, options.resume !== undefined, {
      onAnswered: (action, json) => this.#conversation.answer(action, json),
      onRest: () => this.#wake(),
      onFault: (error) => this.#lose(error),
    });
    this.#conversation = new Conversation(run, {
      onToolCall: (requestId, request) => this.#dispatcher.call(requestId, request),
      onCaughtUp: () => this.#dispatcher.review(),
      onIdle: () => this.#wake(),
      onEnd: (outcome) => this.#programEnded(outcome),
    });
    run.log.listener = { onNotes: () => this.#readNotes(), onLost: (error) => this.#lose(error) };
  }

  /** Resolves when the run has been released, or has another owner. Rejects if the journal failed. */
  async hold(): Promise<void> {
    const { signal } = this.#options;
    signal?.addEventListener("abort", this.#cancel);
    if (signal?.aborted) this.#cancel();
    await this.#begin().catch((error: Error) => this.#lose(error));
    while (!this.#exit && !(await this.#tryPause()));
    signal?.removeEventListener("abort", this.#cancel);

    this.#run.halted = true;
    this.#conversation.stop();
    if (this.#run.log.end !== "released") await this.#leave(this.#exit as Exit);
    this.#dispatcher.invoker.leave();
    const { end } = this.#run.log;
    if (this.#fault || end instanceof Error) throw this.#fault ?? end;
  }

  /** Lets go of the run in good order, leaving it to be resumed. */
  interrupt(error: ErrorInfo): void {
    if (this.#state.definition.sandbox.ambientAccess) this.#end({ type: "run.failed", error });
    else this.#halt({ event: { type: "run.interrupted", error }, ends: false });
  }

  async #begin(): Promise<void> {
    const { sandbox, resume, refusal } = this.#options;
    const state = this.#state;
    if (refusal) this.#end({ type: "run.failed", error: refusal });
    if (resume) {
      flagOrphanedWrites(this.#run.log);
      if (state.cancelRequested) this.#cancel();
      if (resume.replay && state.unknown.size > 0) await this.#settleUnknown();
      if (state.ending) this.#halt({ event: undefined, ends: true });
      else if (state.definition.sandbox.ambientAccess) this.#end({ type: "run.failed", error: NEVER_REPLAYED });
      else if (state.unknown.size > 0 || !resume.replay)
        this.#halt({ event: { type: "run.indeterminate" }, ends: false });
      const mismatch = sandboxMismatch(state, sandbox);
      if (mismatch) this.interrupt(mismatch);
    }
    if (this.#exit) return;
    this.#conversation.start(sandbox, resume?.after?.type === "run.paused" ? resume.after.requests : undefined);
  }

  /** A hook or a retry that hangs must not hold the run for ever. */
  async #settleUnknown(): Promise<void> {
    const controller = new AbortController();
    const { limits } = this.#state.definition;
    const timeout = setTimeout(() => this.interrupt(limitError("timeoutMs", limits)), limits.timeoutMs);
    let settling = true;
    settleUnknownWrites(this.#run, this.#dispatcher, controller)
      .catch((error: Error) => this.#lose(error))
      .then(() => {
        settling = false;
        this.#wake();
      });
    while (settling && !this.#exit) await this.#change();
    clearTimeout(timeout);
    if (settling) controller.abort();
  }

  #change(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  /** Whether nothing is left but approvals, unknown writes, what waits behind those, and timers. */
  #isStuck(): boolean {
    if (this.#exit || !this.#conversation.idle || !this.#dispatcher.resting) return false;
    return this.#state.unknown.size > 0 || this.#state.awaiting.size > 0;
  }

  async #tryPause(): Promise<boolean> {
    if (!this.#isStuck()) {
      await this.#change();
      return false;
    }
    const [unknown] = this.#state.unknown;
    if (unknown?.error && this.#state.definition.sandbox.ambientAccess) {
      this.#end({ type: "run.failed", error: unknown.error });
      return false;
    }
    this.#conversation.stopTimers();
    const event: EventBody = unknown
      ? { type: "run.indeterminate" }
      : { type: "run.paused", requests: this.#conversation.requests };
    if ((await this.#run.log.attempt({ event, stillWanted: () => this.#isStuck() }, true)) === true) return true;
    if (!this.#exit) this.#conversation.startTimers();
    return false;
  }

  async #leave({ event, ends }: Exit): Promise<void> {
    const { log, controls } = this.#run;
    const dispatcher = this.#dispatcher;
    const cancel = ends ? "The run ended first." : undefined;
    if (ends && event && !this.#state.ending) log.record(event);
    dispatcher.abort(cancel);
    if (dispatcher.writing) {
      void log.flush(true);
      await dispatcher.drain(this.#options.writeGraceMs);
      dispatcher.abort(cancel);
    }
    if (!ends && event) log.record(event);
    await log.release(!ends || this.#mattersAfterPowerCut());
    if (log.end === "released") return;
    await Promise.all(log.uncommitted.map((lost) => appendEvidence(controls, this.#state, lost)));
  }

  /** A run that only read can be lost without harm. */
  #mattersAfterPowerCut(): boolean {
    if (this.#options.resume || this.#state.definition.sandbox.ambientAccess) return true;
    return [...this.#state.actions.values()].some((action) => action.effect === "write");
  }

  #programEnded({ value, error, enforced }: ProgramOutcome): void {
    if (!error) this.#end({ type: "run.completed", value });
    else if (enforced && error.kind === "unavailable" && this.#options.resume) this.interrupt(error);
    else
      this.#end({
        type: "run.failed",
        error: this.#options.frontend.locate(this.#vetted(error, enforced), this.#state.definition.mapping),
      });
  }

  /** A sandbox may pass on whatever a program claims. Only what the journal or the sandbox bears out keeps its kind. */
  #vetted(error: ErrorInfo, enforced: boolean | undefined): ErrorInfo {
    const { kind, message, line, column, callId = "" } = error;
    const recorded = this.#state.actions.get(callId)?.error;
    if (recorded) return { ...recorded, message, line, column };
    const forged =
      !enforced && (callId !== "" || kind === "indeterminate" || kind === "unavailable" || kind === "cancelled");
    return forged ? { kind: "runtime", message, line, column } : error;
  }

  #readNotes(): void {
    if (this.#state.cancelRequested) this.#cancel();
    else if (this.#conversation.live && !this.#run.halted) this.#dispatcher.review();
    this.#wake();
  }

  readonly #cancel = (): void => this.#end({ type: "run.cancelled", error: CANCELLED });

  #end(event: EventBody): void {
    this.#halt({ event, ends: true });
  }

  #lose(error: Error | undefined): void {
    this.#fault ??= error;
    const interruption: ErrorInfo = { kind: "unavailable", message: `The run was interrupted: ${error?.message}` };
    this.#halt({ event: error && { type: "run.interrupted", error: interruption }, ends: false });
  }

  #halt(exit: Exit): void {
    this.#exit ??= exit;
    this.#run.halted = true;
    this.#conversation.stop();
    this.#wake();
  }
}

export function sandboxMismatch({ definition }: RunState, sandbox: ProgramSandbox): ErrorInfo | undefined {
  const { kind, runtimeVersion } = definition.sandbox;
  const needs = (what: string): ErrorInfo => ({ kind: "unavailable", message: `This run needs ${what} to go on.` });
  if (sandbox.kind !== kind) return needs(`a ${kind} sandbox, not a ${sandbox.kind} one,`);
  if (sandbox.runtimeVersion < runtimeVersion) return needs(`version ${runtimeVersion} of the guest runtime`);
  return sandbox.ambientAccess?.length ? needs("a sandbox that cannot act outside the journal") : undefined;
}
