import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import type { Commit, CommitResult, Journal, JournalFilter, Rival, RunHeader, StoredRun } from "./journal.ts";

interface RunRow {
  id: number;
  run_id: string;
  subject: string;
  metadata: string | null;
  status: RunHeader["status"];
  finished: number;
  pruned: number;
  due_at: number | null;
  owner_expires_at: number | null;
  revision: number;
  fence: number;
  length: number;
  created_at: number;
  updated_at: number;
  superseded_by: string | null;
}

const SELECT_RUNS = "SELECT *, (SELECT run_id FROM runs AS r WHERE r.repairs = runs.run_id) AS superseded_by FROM runs";

/** The journal's operations as SQL. The caller wraps each in a transaction. */
export class SqliteTables {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  /** Every check comes before the first write, so a refused commit leaves nothing to roll back. */
  commit(commit: Commit): CommitResult {
    const { runId, role, events, index, create } = commit;
    const now = Date.now();
    const run = this.#get<RunRow>(
      "SELECT id, pruned, revision, fence, length, owner_expires_at FROM runs WHERE run_id = ?",
      runId,
    );
    if ((run?.revision ?? 0) !== commit.revision || run?.pruned) return { type: "conflict" };
    if (run && role === "take" && (run.length !== commit.length || (run.owner_expires_at ?? 0) > now)) {
      return { type: "conflict" };
    }
    if (create?.repairs && this.#get("SELECT 1 FROM runs WHERE repairs = ?", create.repairs))
      return { type: "conflict" };
    const rivals = commit.marks.flatMap(({ key, accepts }) => {
      const found = accepts ? this.rivals(key, runId) : [];
      const accepted = (rival: Rival): boolean | undefined =>
        accepts?.some(({ actionId, state }) => actionId === rival.actionId && state === rival.state);
      return found.every(accepted) ? [] : found;
    });
    if (rivals.length > 0) return { type: "duplicate", rivals };

    const revision = commit.revision + (role === "hold" ? 0 : 1);
    const length = (run?.length ?? 0) + events.length;
    const fence = role === "take" ? revision : (run?.fence ?? 0);
    const ownerExpiresAt =
      role === "note" ? (run?.owner_expires_at ?? null) : role === "release" ? null : now + commit.leaseMs;
    const counters = [revision, fence, length, ownerExpiresAt, now];
    const indexed = [index?.status ?? "running", Number(index?.finished ?? false), index?.dueAt ?? null];

    let id = run?.id;
    if (id === undefined) {
      const identity = [runId, create?.subject ?? "", create?.metadata ?? null, create?.repairs ?? null, now];
      const inserted = this.#sql(
        `INSERT INTO runs (run_id, subject, metadata, repairs, created_at, revision, fence, length, owner_expires_at,
          updated_at, status, finished, due_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ).run(...identity, ...counters, ...indexed);
      id = Number(inserted.lastInsertRowid);
    } else {
      this.#sql(
        "UPDATE runs SET revision = ?, fence = ?, length = ?, owner_expires_at = ?, updated_at = ? WHERE id = ?",
      ).run(...counters, id);
      if (index) this.#sql("UPDATE runs SET status = ?, finished = ?, due_at = ? WHERE id = ?").run(...indexed, id);
    }
    this.#store(id, length - events.length, commit);
    return { type: "committed", revision, length };
  }

  read(runId: string, after: number): StoredRun | undefined {
    const run = this.#get<RunRow>(`${SELECT_RUNS} WHERE run_id = ?`, runId);
    if (!run) return undefined;
    if (run.pruned || after >= run.length) return { header: headerOf(run), events: [] };
    const rows = this.#sql(
      "SELECT position, events FROM commits WHERE run = ? AND position + length > ? ORDER BY position",
    ).all(run.id, after) as { position: number; events: string }[];
    const events = rows.flatMap((row) =>
      (JSON.parse(row.events) as unknown[]).slice(Math.max(0, after - row.position)),
    );
    return { header: headerOf(run), events };
  }

  list({ subject, status, recoverableAt, olderThan, limit = -1 }: JournalFilter): RunHeader[] {
    const unfinished = status === "running" || status === "paused" || status === "indeterminate";
    const { where, values } = conditions([
      [subjectIs(subject), subject],
      [unfinished ? "finished = 0 AND status = ?" : "status = ?", status],
      ["finished = 0 AND (owner_expires_at IS NOT NULL OR due_at <= ?)", recoverableAt],
      ["id < (SELECT id FROM runs WHERE run_id = ?)", olderThan],
    ]);
    const rows = this.#sql(`${SELECT_RUNS} WHERE ${where} ORDER BY id DESC LIMIT ?`).all(...values, limit);
    return (rows as unknown as RunRow[]).map(headerOf);
  }

  rivals(key: string, runId: string): Rival[] {
    const rows = this.#sql(
      `SELECT action_id, state, expires_at, owner_expires_at FROM unsettled_writes JOIN runs ON runs.id = run
       WHERE key = ? AND run_id != ?`,
    ).all(key, runId);
    return rows.map((row) => ({
      actionId: row.action_id as string,
      key,
      state: row.state as Rival["state"],
      ...(row.expires_at !== null && { expiresAt: row.expires_at as number }),
      ownerAlive: Number(row.owner_expires_at) > Date.now(),
    }));
  }

  artifact(artifactId: string): Awaited<ReturnType<Journal["artifact"]>> {
    const row = this.#get<{ runId: string; subject: string; mimeType: string; name: string | null; data: Uint8Array }>(
      `SELECT run_id AS runId, subject, mime_type AS mimeType, name, data FROM artifacts JOIN runs ON runs.id = run
       WHERE artifact_id = ?`,
      artifactId,
    );
    if (!row) return undefined;
    const { name, ...rest } = row;
    return { artifactId, ...rest, ...(name !== null && { name }) };
  }

  /** Prunes up to `limit` runs that come after the row `afterRow`, and gives their rows. */
  prune({ before, subject }: { before?: number; subject?: string }, afterRow: number, limit: number): number[] {
    const { where, values } = conditions([
      ["finished = 1 AND id > ?", afterRow],
      ["updated_at < ?", before],
      [subjectIs(subject), subject],
    ]);
    const rows = this.#sql(`SELECT id FROM runs WHERE ${where} ORDER BY id LIMIT ?`).all(...values, limit);
    return rows.map((row) => {
      const id = row.id as number;
      this.#sql("DELETE FROM commits WHERE run = ?").run(id);
      this.#sql("DELETE FROM artifacts WHERE run = ?").run(id);
      this.#sql("UPDATE runs SET pruned = 1, subject = '', metadata = NULL WHERE id = ?").run(id);
      return id;
    });
  }

  #store(run: number, position: number, { events, marks, artifacts }: Commit): void {
    if (events.length > 0) {
      this.#sql("INSERT INTO commits VALUES (?, ?, ?, ?)").run(run, position, events.length, `[${events.join(",")}]`);
    }
    for (const { key, actionId, state, expiresAt = null } of marks) {
      if (state)
        this.#sql("REPLACE INTO unsettled_writes VALUES (?, ?, ?, ?, ?)").run(key, actionId, run, state, expiresAt);
      else this.#sql("DELETE FROM unsettled_writes WHERE key = ? AND action_id = ?").run(key, actionId);
    }
    for (const { artifactId, mimeType, name = null, data } of artifacts) {
      // An empty array would be bound as NULL.
      this.#sql("INSERT INTO artifacts VALUES (?, ?, ?, ?, coalesce(?, x''))").run(
        artifactId,
        run,
        mimeType,
        name,
        data,
      );
    }
  }

  #get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#sql(sql).get(...values) as Row | undefined;
  }

  #sql(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/** The index on subjects leaves out the empty one, and SQLite uses it only if the query says so too. */
function subjectIs(subject: string | undefined): string {
  return subject ? "subject != '' AND subject = ?" : "subject = ?";
}

function conditions(all: [sql: string, value: SQLInputValue | undefined][]): {
  where: string;
  values: SQLInputValue[];
} {
  const given = all.filter(([, value]) => value !== undefined);
  return {
    where: ["pruned = 0", ...given.map(([sql]) => sql)].join(" AND "),
    values: given.map(([, value]) => value as SQLInputValue),
  };
}

function headerOf(row: RunRow): RunHeader {
  const expiresAt = row.owner_expires_at;
  return {
    runId: row.run_id,
    subject: row.subject,
    status: row.status,
    finished: row.finished === 1,
    pruned: row.pruned === 1,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
    length: row.length,
    revision: row.revision,
    fence: row.fence,
    ...(row.metadata !== null && { metadata: row.metadata }),
    ...(row.due_at !== null && { dueAt: row.due_at }),
    ...(expiresAt !== null && { owner: { expiresAt, alive: expiresAt > Date.now() } }),
    ...(row.superseded_by !== null && { supersededBy: row.superseded_by }),
  };
}
