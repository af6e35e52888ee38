import type { Artifact, Commit, Journal, Rival, WriteMark } from "../journal/journal.ts";
import { announce } from "../results/observers.ts";
import type { ActionState } from "../state/action-state.ts";
import { type EventBody, type Observer, type StoredEvent, stamp } from "../state/events.ts";
import { foldNotes, indexOf, marksFor } from "../state/projections.ts";
import type { RunState } from "../state/run-state.ts";

/** How long an event that nothing depends on may wait for a commit. */
const LAZY_COMMIT_MS = 20;
const HEARTBEATS_PER_LEASE = 5;
/** A journal may take a lock for each. */
const MAX_INTENTS_PER_COMMIT = 128;

/** An event that counts only if it is committed with every note read, so it is folded only then. */
export interface Intent {
  event: EventBody;
  /** Asked before each try. */
  stillWanted(): boolean;
  mark?: WriteMark;
  /** It needs no sync, because nothing outside the journal will rest on it. */
  volatile?: boolean;
}

/** Committed, withdrawn, or refused because of these identical writes. */
export type IntentResult = boolean | Rival[];

export interface LogListener {
  /** Somebody else's events have been folded. */
  onNotes(): void;
  /** Nothing more can be committed: another owner has the run, or with `error` the journal has failed. */
  onLost(error: Error | undefined): void;
}

export interface LogOptions {
  journal: Journal;
  leaseMs: number;
  /** They hear this owner's events. The run's own also hears other people's. */
  observers: readonly Observer[];
  runObserver: Observer | undefined;
}

interface PendingIntent extends Intent {
  release?: boolean;
  resolve(result: IntentResult): void;
}

/** An owner's pen. It folds events at once, and commits them in order, one commit at a time, many to a commit. */
export class RunLog {
  readonly state: RunState;
  listener: LogListener | undefined;
  /** Set once this is no longer the owner. `released` is the orderly way. */
  end: "released" | "fenced" | Error | undefined;
  readonly #options: LogOptions;
  #revision: number;
  #length: number;
  #fence: number | undefined;
  #confirmedAt = Number.NEGATIVE_INFINITY;
  #events: StoredEvent[] = [];
  /** Actions to mark afresh. A note's writer may not have seen the owner's latest events, and marked them wrongly. */
  #noted: Pick<ActionState, "actionId">[] = [];
  #artifacts: Artifact[] = [];
  #intents: PendingIntent[] = [];
  #waiters: (() => void)[] = [];
  #durable = false;
  #releasing = false;
  #pumping = false;
  #lazy: NodeJS.Timeout | undefined;
  #heartbeat: NodeJS.Timeout | undefined;

  /** The first commit takes the run, as of `position`. For a new run that is zero, and the commit creates it. */
  constructor(state: RunState, position: { revision: number; length: number }, options: LogOptions) {
    this.state = state;
    this.#revision = position.revision;
    this.#length = position.length;
    this.#options = options;
    if (position.revision === 0) this.#events.push(state.definition as StoredEvent);
    // An owner that died may not have read its last notes.
    if (!state.stop) this.#noted = [...state.actions.values()];
    this.#commitSoon();
  }

  /** Whether the journal said, within the lease, that this is the owner. */
  get confirmed(): boolean {
    return !this.end && performance.now() - this.#confirmedAt < this.#options.leaseMs;
  }

  /** The events that were folded and never stored. */
  get uncommitted(): readonly StoredEvent[] {
    return this.#events;
  }

  record(body: EventBody, artifacts?: readonly Artifact[]): void {
    const event = stamp(body);
    this.state.apply(event);
    this.#events.push(event);
    if (artifacts) this.#artifacts.push(...artifacts);
    this.#commitSoon();
  }

  /** Commits what is recorded, and reads any notes. Check `end` afterwards: it never rejects. */
  flush(durable = false): Promise<void> {
    if (this.end) return Promise.resolve();
    this.#durable ||= durable;
    this.#wake();
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  /** Resolves once the intent is stored, or cannot be. With `release`, that commit is this owner's last. */
  attempt(intent: Intent, release = false): Promise<IntentResult> {
    if (this.end) return Promise.resolve(false);
    this.#wake();
    return new Promise((resolve) => this.#intents.push({ ...intent, release, resolve }));
  }

  /** Commits what is recorded and gives the run up. */
  release(durable: boolean): Promise<void> {
    this.#releasing = true;
    return this.flush(durable);
  }

  #commitSoon(): void {
    if (!this.end && this.#events.length > 0) this.#lazy ??= setTimeout(() => this.flush(), LAZY_COMMIT_MS);
  }

  #wake(): void {
    if (this.#pumping) return;
    this.#pumping = true;
    // After the promise jobs of this turn, so that all that they record shares the commit.
    queueMicrotask(() => process.nextTick(() => void this.#pump()));
  }

  async #pump(): Promise<void> {
    try {
      while (!this.end && this.#waiters.length + this.#intents.length > 0) await this.#commit();
    } catch (error) {
      this.#close(error as Error);
    }
    this.#pumping = false;
    // A commit that was refused leaves its other events behind.
    this.#commitSoon();
  }

  async #commit(): Promise<void> {
    clearTimeout(this.#lazy);
    this.#lazy = undefined;
    this.#drop(
      this.#intents.filter((intent) => !intent.stillWanted()),
      () => false,
    );
    const intents = this.#intents.slice(0, MAX_INTENTS_PER_COMMIT);
    const waiters = this.#waiters.length;
    const facts = this.#events.length;
    const events = [...this.#events, ...intents.map((intent) => stamp(intent.event))];
    const commit = this.#describe(events, intents);
    const mustSync = this.#durable;
    this.#durable = false;
    const sentAt = performance.now();

    const result = await this.#options.journal.commit(commit);
    if (result.type !== "committed") {
      this.#durable ||= mustSync;
      if (result.type === "conflict") return this.#readNotes();
      // Intents that have the same key are each told of the same rivals.
      const rivals = [...new Map(result.rivals.map((rival) => [rival.actionId, rival])).values()];
      const rivalsOf = ({ mark }: Intent): Rival[] => rivals.filter(({ key }) => mark?.accepts && key === mark.key);
      return this.#drop(
        intents.filter((intent) => rivalsOf(intent).length > 0),
        rivalsOf,
      );
    }

    this.#revision = result.revision;
    this.#length = result.length;
    this.#fence ??= result.revision;
    this.#confirmedAt = sentAt;
    this.#events.splice(0, facts);
    this.#noted = [];
    this.#artifacts.splice(0, commit.artifacts.length);
    for (const event of events.slice(facts)) this.state.apply(event);
    announce(this.#options.observers, this.state, events, result.length - events.length + 1);
    this.#drop(intents, () => true);
    for (const resolve of this.#waiters.splice(0, waiters)) resolve();
    if (commit.role === "release") this.#close("released");
    else this.#heartbeat = this.#heartbeat?.refresh() ?? this.#startHeartbeat();
  }

  #describe(events: readonly StoredEvent[], intents: readonly PendingIntent[]): Commit {
    const { state } = this;
    const { subject = "", metadata, repairs } = state.definition;
    const releases = this.#releasing || intents.some((intent) => intent.release);
    const takes = this.#fence === undefined;
    return {
      runId: state.runId,
      revision: this.#revision,
      length: this.#length,
      role: releases ? "release" : takes ? "take" : "hold",
      leaseMs: this.#options.leaseMs,
      create: this.#revision === 0 ? { subject, metadata: JSON.stringify(metadata), repairs } : undefined,
      events: events.map((event) => JSON.stringify(event)),
      index: releases ? indexOf(state) : takes ? { status: "running", finished: false } : undefined,
      marks: [...marksFor(state, [...this.#noted, ...this.#events]), ...intents.flatMap((intent) => intent.mark ?? [])],
      artifacts: [...this.#artifacts],
      durable: this.#durable || intents.some((intent) => !intent.volatile),
    };
  }

  async #readNotes(): Promise<void> {
    const stored =
      this.#fence === undefined ? undefined : await this.#options.journal.read(this.state.runId, this.#length);
    if (!stored || stored.header.fence !== this.#fence || !stored.header.owner) return this.#close("fenced");
    const notes = stored.events as StoredEvent[];
    this.#noted = this.#noted.concat(foldNotes(this.state, notes));
    const { runObserver } = this.#options;
    announce(runObserver ? [runObserver] : [], this.state, notes, this.#length + 1);
    this.#revision = stored.header.revision;
    this.#length = stored.header.length;
    // Whether to pause has to be thought over.
    this.#drop(
      this.#intents.filter((intent) => intent.release),
      () => false,
    );
    this.listener?.onNotes();
  }

  #drop(intents: readonly PendingIntent[], result: (intent: Intent) => IntentResult): void {
    if (intents.length > 0) this.#intents = this.#intents.filter((intent) => !intents.includes(intent));
    for (const intent of intents) intent.resolve(result(intent));
  }

  #startHeartbeat(): NodeJS.Timeout {
    return setTimeout(() => this.flush(), this.#options.leaseMs / HEARTBEATS_PER_LEASE);
  }

  #close(end: NonNullable<RunLog["end"]>): void {
    this.end = end;
    clearTimeout(this.#lazy);
    clearTimeout(this.#heartbeat);
    this.#drop(this.#intents, () => false);
    for (const resolve of this.#waiters.splice(0)) resolve();
    if (end !== "released") this.listener?.onLost(end === "fenced" ? undefined : end);
  }
}
