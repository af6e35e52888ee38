import type { Journal, JournalFilter, Rival, RunHeader, StoredRun } from "@x/controlled-client";
import type { Database } from "./database.ts";

const RUNS_PER_PRUNE_STEP = 128;

/** PostgreSQL cannot hold NUL, and a lone surrogate would arrive as U+FFFD, so nothing is stored under such a name. */
function isAbsent(name: string | undefined): boolean {
  return name !== undefined && /[\0\p{Cs}]/u.test(name);
}

/** Every operation but `commit`, as SQL. */
export class Tables {
  readonly #database: Database;
  readonly #schema: string;
  readonly #now: string;
  /** The `RunHeader` of the row `r`, as JSON. */
  readonly #header: string;

  constructor(database: Database, schema: string) {
    this.#database = database;
    this.#schema = schema;
    this.#now = `${schema}.ms(statement_timestamp())`;
    const expiry = `${schema}.expiry(r.renewed_at, r.lease_ms)`;
    this.#header = `json_strip_nulls(json_build_object(
      'runId', r.run_id, 'subject', r.subject, 'metadata', r.metadata, 'status', r.status, 'finished', r.finished,
      'pruned', r.pruned, 'dueAt', r.due_at, 'createdAt', r.created_at, 'updatedAt', r.updated_at, 'length', r.length,
      'revision', r.revision, 'fence', r.fence,
      'owner', CASE WHEN r.lease_ms IS NOT NULL
        THEN json_build_object('expiresAt', ${expiry}, 'alive', ${expiry} > ${this.#now}) END,
      'supersededBy', (SELECT run_id FROM ${schema}.runs WHERE repairs = r.run_id)))`;
  }

  /** One statement, so the header, which comes first, and the events are of one moment. */
  async read(runId: string, after: number): Promise<StoredRun | undefined> {
    if (isAbsent(runId)) return undefined;
    const schema = this.#schema;
    const [header, ...commits] = await this.#database.query<{ position: string; json: string }>({
      text: `WITH r AS (SELECT * FROM ${schema}.runs WHERE run_id = $1)
        SELECT -1 AS position, ${this.#header}::text AS json FROM r
        UNION ALL
        SELECT position, events FROM ${schema}.commits
        WHERE run = (SELECT id FROM r) AND position + length > $2 AND position >=
          (SELECT max(position) FROM ${schema}.commits WHERE run = (SELECT id FROM r) AND position <= $2)
        ORDER BY position`,
      values: [runId, after],
    });
    if (!header) return undefined;
    const events = commits.flatMap(({ position, json }) =>
      (JSON.parse(json) as unknown[]).slice(Math.max(0, after - Number(position))),
    );
    return { header: JSON.parse(header.json), events };
  }

  async list({ subject, status, recoverableAt, olderThan, limit }: JournalFilter): Promise<RunHeader[]> {
    if (isAbsent(subject) || isAbsent(olderThan)) return [];
    const unfinished =
      recoverableAt !== undefined || status === "running" || status === "paused" || status === "indeterminate";
    // The statement is planned with its values, so a condition on a null costs nothing.
    return this.#json(
      `SELECT ${this.#header} AS json FROM ${this.#schema}.runs r
       WHERE NOT pruned ${unfinished ? "AND NOT finished" : ""}
         AND ($1::text IS NULL OR subject = $1)
         AND ($2::text IS NULL OR status = $2)
         AND ($3::float8 IS NULL OR lease_ms IS NOT NULL OR due_at <= $3)
         AND ($4::text IS NULL OR id < (SELECT id FROM ${this.#schema}.runs WHERE run_id = $4))
       ORDER BY id DESC LIMIT $5`,
      [subject, status, recoverableAt, olderThan, limit],
    );
  }

  rivals(key: string, runId: string): Promise<Rival[]> {
    return this.#json(`SELECT json FROM ${this.#schema}.rivals($1, $2, ${this.#now}) AS json`, [key, runId]);
  }

  async artifact(artifactId: string): ReturnType<Journal["artifact"]> {
    if (isAbsent(artifactId)) return undefined;
    const [row] = await this.#database.query<Record<"run_id" | "subject" | "description" | "data", string>>({
      text: `SELECT run_id, subject, description, encode(data, 'base64') AS data
        FROM ${this.#schema}.artifacts JOIN ${this.#schema}.runs ON id = run WHERE artifact_id = $1`,
      values: [artifactId],
    });
    if (!row) return undefined;
    const data = new Uint8Array(Buffer.from(row.data, "base64"));
    return { artifactId, runId: row.run_id, subject: row.subject, ...JSON.parse(row.description), data };
  }

  /** In steps, so that it holds few locks, and none for long. */
  async prune({ before = Number.POSITIVE_INFINITY, subject }: { before?: number; subject?: string }): Promise<number> {
    if (isAbsent(subject)) return 0;
    let total = 0;
    for (let after: number | null = 0; after !== null; ) {
      const [row] = await this.#database.query<{ result: string }>({
        text: `CALL ${this.#schema}.prune_batch($1, $2, $3, $4, NULL)`,
        values: [before, subject, after, RUNS_PER_PRUNE_STEP],
      });
      const step: { count: number; last: number | null } = JSON.parse(row?.result as string);
      total += step.count;
      after = step.last;
    }
    return total;
  }

  async #json<Value>(text: string, values: unknown[]): Promise<Value[]> {
    const rows = await this.#database.query<{ json: string }>({ text, values });
    return rows.map(({ json }) => JSON.parse(json));
  }
}
