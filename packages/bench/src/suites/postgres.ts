import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { promisify } from "node:util";
import type { Journal } from "@x/codeact";
import { PostgresJournal } from "@x/journal-postgres";
import { postgresMissing, postgresProgram, sql, startCluster } from "../../../journal-postgres/test/cluster.ts";
import { completed, dataCall, durableHost, scratchPath } from "../durable/host.ts";
import { median, sideBySide, timeMs } from "../measure.ts";
import { type Cell, printTable, ratioCells } from "../report.ts";
import { parallel, sequence, trivial } from "../sandbox/workloads.ts";

const AT_ONCE = 100;
const RUN_LENGTHS = [50, 300];
const ROUNDS = 5;
const ROUND_SECONDS = 2;

if (postgresMissing) process.exit();

/** Counts the commits that stored a row of events. */
class CountingJournal extends PostgresJournal {
  commits = 0;

  override async commit(commit: Parameters<Journal["commit"]>[0]): ReturnType<Journal["commit"]> {
    const result = await super.commit(commit);
    if (result.type === "committed" && commit.events.length > 0) this.commits++;
    return result;
  }
}

const cluster = await startCluster({ max_connections: 2 * AT_ONCE });
const journal = new CountingJournal({ connectionString: cluster.url });
const codeact = await durableHost(journal);

/** Commits and writes a second, with each lane's runs making writes in sequence. */
async function ours(length: number): Promise<[commits: number, writes: number]> {
  const end = performance.now() + ROUND_SECONDS * 1000;
  let writes = 0;
  journal.commits = 0;
  const lane = async (_: unknown, id: number): Promise<void> => {
    const code = `for (let n = 0; n < ${length}; n++) await tools.write({ n, count: ${id} })`;
    for (; performance.now() < end; writes += length) await completed(codeact, code);
  };
  const seconds = (await timeMs(() => Promise.all(Array.from({ length: AT_ONCE }, lane)))) / 1000;
  return [journal.commits / seconds, writes / seconds];
}

await ours(50);
const [row] = await sql(cluster.url, "SELECT avg(octet_length(events))::int AS bytes FROM codeact.commits");
await sql(cluster.url, "CREATE TABLE plain (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, events text)");
const script = scratchPath("insert.sql");
writeFileSync(script, `INSERT INTO plain (events) VALUES ('${"x".repeat(row?.bytes)}');`);

async function pgbench(protocol: "simple" | "prepared"): Promise<number> {
  const flags = ["--no-vacuum", `--protocol=${protocol}`, `--client=${AT_ONCE}`, "--jobs=2", `--time=${ROUND_SECONDS}`];
  const { stdout } = await promisify(execFile)(postgresProgram("pgbench"), [...flags, "--file", script, cluster.url]);
  return Number(/^tps = ([\d.]+)/m.exec(stdout)?.[1]);
}

const rates: Cell[][] = [];
for (const length of RUN_LENGTHS) {
  const rounds: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push([...(await ours(length)), await pgbench("simple"), await pgbench("prepared")]);
  }
  const column = (at: number): number => median(rounds.map((each) => each[at] ?? 0));
  for (const [at, name] of ["Its default", "`-M prepared`"].entries()) {
    rates.push([length, column(1), column(0), name, column(2 + at), ...ratioCells(column(0) / column(2 + at), 0.5)]);
  }
}
console.log(`${AT_ONCE} at once. A commit's events take ${row?.bytes} bytes on average.\n`);
printTable(["Writes a run", "Writes/s", "Commits/s", "`pgbench` protocol", "Its commits/s", "Ratio", "Target"], rates);

const sqlite = await durableHost();
const rows: Cell[][] = [];
for (const [name, workload] of Object.entries({
  "`return 1+1`": trivial,
  "100 reads in sequence": sequence(100),
  "100 writes in parallel": parallel(100, "write"),
  "100 writes in sequence": sequence(100, "write"),
})) {
  const code = workload.code(dataCall);
  const ms = await sideBySide({ postgres: () => completed(codeact, code), file: () => completed(sqlite, code) }, 150);
  rows.push([name, ms.postgres, ms.file]);
}
printTable(["One run at a time (ms)", "PostgreSQL", "SQLite"], rows);

await codeact.close();
await journal.close();
await cluster.stop();
