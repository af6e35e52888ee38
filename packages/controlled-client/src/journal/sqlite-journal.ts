import { resolve } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import type { Commit, CommitResult, Journal, JournalFilter, Rival, RunHeader, StoredRun } from "./journal.ts";
import { LogSync } from "./log-sync.ts";
import { isBusy, journalError, openJournalFile } from "./sqlite-file.ts";
import { SqliteTables } from "./sqlite-tables.ts";

/** How long another process may hold the file's write lock before an operation fails. */
const LOCK_TIMEOUT_MS = 30_000;
const RUNS_PER_PRUNE_STEP = 200;

interface Batch {
  commits: Commit[];
  results: Promise<CommitResult[]>;
}

/** A journal in one SQLite file, which the processes of one machine can share. */
export class SqliteJournal implements Journal {
  readonly #path: string;
  readonly #database: DatabaseSync;
  readonly #tables: SqliteTables;
  readonly #log: LogSync | undefined;
  #batch: Batch | undefined;
  #closed: Promise<void> | undefined;

  /** `path` may be `":memory:"`. A newer, foreign or damaged file throws a `JournalError`, and is left as it was. */
  constructor(path: string) {
    if (typeof path !== "string" || path === "") throw new TypeError('A journal needs a path, or ":memory:".');
    this.#path = path === ":memory:" ? path : resolve(path);
    this.#database = openJournalFile(this.#path);
    this.#tables = new SqliteTables(this.#database);
    const location = this.#database.location();
    this.#log = location ? new LogSync(location) : undefined;
  }

  /** The commits of one turn of the event loop share a transaction, and those of one sync's duration share the next. */
  async commit(commit: Commit): Promise<CommitResult> {
    this.#batch ??= this.#openBatch();
    const { commits, results } = this.#batch;
    const index = commits.push(commit) - 1;
    const result = (await results)[index] as CommitResult;
    if (commit.durable && result.type === "committed") await this.#sync();
    return result;
  }

  read(runId: string, after = 0): Promise<StoredRun | undefined> {
    return this.#transact("read", () => this.#tables.read(runId, after));
  }

  list(filter: JournalFilter): Promise<RunHeader[]> {
    return this.#transact("read", () => this.#tables.list(filter));
  }

  rivals(key: string, runId: string): Promise<Rival[]> {
    return this.#transact("read", () => this.#tables.rivals(key, runId));
  }

  artifact(artifactId: string): ReturnType<Journal["artifact"]> {
    return this.#transact("read", () => this.#tables.artifact(artifactId));
  }

  async prune(filter: { before?: number; subject?: string }): Promise<number> {
    let count = 0;
    // In steps, so that live runs can commit in between.
    for (let last: number | undefined = 0; last !== undefined; await nextTurn()) {
      const after: number = last;
      const rows = await this.#transact("written", () => this.#tables.prune(filter, after, RUNS_PER_PRUNE_STEP));
      count += rows.length;
      last = rows.at(-1);
    }
    // The log still holds old copies of the erased pages.
    if (count > 0) this.#database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    return count;
  }

  close(): Promise<void> {
    this.#closed ??= (async () => {
      await this.#batch?.results.catch(() => {});
      await this.#log?.close();
      this.#database.close();
    })();
    return this.#closed;
  }

  #openBatch(): Batch {
    const commits: Commit[] = [];
    const results = nextTurn().then(() => {
      this.#batch = undefined;
      return this.#transact("written", () => commits.map((commit) => this.#tables.commit(commit)));
    });
    return { commits, results };
  }

  async #sync(): Promise<void> {
    try {
      await this.#log?.sync();
    } catch (error) {
      throw journalError(this.#path, "synced", error);
    }
  }

  /** Waits for another process's lock on a timer, where SQLite's own wait would block the event loop. */
  async #transact<T>(verb: "read" | "written", task: () => T): Promise<T> {
    const database = this.#database;
    for (let deadline: number | undefined; ; await delay(1 + Math.random() * 2)) {
      try {
        database.exec(verb === "read" ? "BEGIN" : "BEGIN IMMEDIATE");
        const result = task();
        database.exec("COMMIT");
        return result;
      } catch (error) {
        if (database.isOpen && database.isTransaction) database.exec("ROLLBACK");
        deadline ??= performance.now() + LOCK_TIMEOUT_MS;
        if (!isBusy(error) || performance.now() > deadline) throw journalError(this.#path, verb, error);
      }
    }
  }
}
