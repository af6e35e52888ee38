/**
 * The storage port. A journal keeps each run's events as opaque JSON, in order, beside a few indexed facts that the
 * runner derives from them. All that it decides is whether a commit's conditions hold.
 */
export interface Journal {
  /** Applies all of a commit or none of it. Rejects only if the store cannot be written. */
  commit(commit: Commit): Promise<CommitResult>;
  /** The run's header and its events after the first `after`, as of one moment. A pruned run has no events. */
  read(runId: string, after?: number): Promise<StoredRun | undefined>;
  /** Newest first, without pruned runs. */
  list(filter: JournalFilter): Promise<RunHeader[]>;
  /** The unsettled writes with this key, in other runs than `runId`. */
  rivals(key: string, runId: string): Promise<Rival[]>;
  artifact(artifactId: string): Promise<(Artifact & { runId: string; subject: string }) | undefined>;
  /** Erases the finished runs that match, all but their ids and repair links, and counts them. */
  prune(filter: { before?: number; subject?: string }): Promise<number>;
  close(): Promise<void>;
}

export type RunStatus = "completed" | "failed" | "cancelled" | "paused" | "indeterminate";

export interface RunIndex {
  status: RunStatus | "running";
  /** It has ended, has no owner and has nothing unknown, so it may be pruned. */
  finished: boolean;
  /** From when `recover` should resume it, if it has no owner. */
  dueAt?: number;
}

export interface RunHeader extends RunIndex {
  runId: string;
  /** Empty for a run without one, and for a pruned run. */
  subject: string;
  /** JSON text. */
  metadata?: string;
  createdAt: number;
  updatedAt: number;
  pruned: boolean;
  /** How many events it has. */
  length: number;
  /** Counts the commits that are not `hold`. */
  revision: number;
  /** The revision at which it was last taken: its owner's fencing token. */
  fence: number;
  /** Present until the owner releases the run. Both are by the journal's own clock, and each `hold` renews them. */
  owner?: { expiresAt: number; alive: boolean };
  /** The run that repairs this one. */
  supersededBy?: string;
}

export interface StoredRun {
  header: RunHeader;
  /** The parsed events. */
  events: unknown[];
}

export interface JournalFilter {
  subject?: string;
  status?: RunIndex["status"];
  /** Only runs that have an owner, alive or not, or are due by this time. */
  recoverableAt?: number;
  /** Only runs that were created before this one. */
  olderThan?: string;
  limit?: number;
}

export interface Commit {
  runId: string;
  /** The revision that the writer has read. Any other is a conflict. It is 0 for a run that must not exist yet. */
  revision: number;
  /**
   * - `take` makes the writer the owner. It is a conflict if an owner is alive, or if `length` is not the run's.
   * - `hold` is the owner's commit, and its heartbeat. It leaves the revision alone, so a busy owner starves no `note`.
   * - `release` is the owner's last.
   * - `note` is anybody else's, such as a decision. The owner's next commit conflicts until it has read it.
   */
  role: "take" | "hold" | "release" | "note";
  /** How many events the writer has read. */
  length: number;
  /** For `take` and `hold`: how long the owner counts as alive. */
  leaseMs: number;
  /** With revision 0. It is a conflict if another run already `repairs` the same one. */
  create?: { subject: string; metadata?: string; repairs?: string };
  /** JSON texts. */
  events: readonly string[];
  /** Absent to leave it as it is. */
  index?: RunIndex;
  /** Applied in order. */
  marks: readonly WriteMark[];
  artifacts: readonly Artifact[];
  /** Whether this commit, with all before it, must survive a power cut before the promise resolves. */
  durable: boolean;
}

export type CommitResult =
  /** `length` includes the commit's own events. */
  | { type: "committed"; revision: number; length: number }
  | { type: "conflict" }
  /** Guarded marks have rivals that they do not accept. These are all the rivals of those marks. */
  | { type: "duplicate"; rivals: Rival[] };

export type WriteState = "waiting" | "started" | "unknown";

/** Sets the state of a write in the index of unsettled ones, or without a state removes it. */
export interface WriteMark {
  actionId: string;
  /** A hash of the subject, the tool and the input. */
  key: string;
  state?: WriteState;
  /** When a waiting write's request for approval lapses. */
  expiresAt?: number;
  /** Makes it guarded: the commit fails if another run has a write with this key that is not listed, in that state. */
  accepts?: readonly { actionId: string; state: WriteState }[];
}

export interface Rival {
  actionId: string;
  key: string;
  state: WriteState;
  expiresAt?: number;
  ownerAlive: boolean;
}

export interface Artifact {
  artifactId: string;
  mimeType: string;
  name?: string;
  data: Uint8Array;
}

/** The journal cannot be opened, read or written. */
export class JournalError extends Error {
  override readonly name = "JournalError";
}
