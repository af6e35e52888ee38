import type { Journal } from "@x/controlled-client";
import { journalContract } from "@x/controlled-client/contract";
import pg from "pg";
import { afterAll, beforeAll, describe, test } from "vitest";
import { type Cluster, poolerMissing, postgresMissing, startCluster, startPooler } from "../test/cluster.ts";
import { PostgresJournal } from "./index.ts";

/** Each call goes to the next of several journals, so that what races in the suite races between connections. */
function fleet(options) {
  const journals = [1, 2, 3, 4].map(() => new PostgresJournal(options));
  let turn = 0;
  return new Proxy(
    {},
    {
      get(_, method) {
        if (method === "close") return () => Promise.all(journals.map((journal) => journal.close()));
        return (...args) => journals[turn++ % journals.length][method](...args);
      },
    },
  );
}

describe.skipIf(postgresMissing)("the journal contract", () => {
  let cluster: Cluster;
  beforeAll(async () => {
    cluster = await startCluster();
    return () => cluster.stop();
  });

  function passes(open) {
    let journal: Journal;
    const cleanups = [];
    beforeAll(async () => {
      [journal] = await open(cleanups);
    });
    afterAll(async () => {
      await journal.close();
      for (const cleanup of cleanups) await cleanup();
    });
    journalContract(test, () => journal);
  }

  describe("holds on one machine", () => passes(() => [new PostgresJournal({ connectionString: cluster.url })]));

  describe("holds between machines", () => passes(() => [fleet({ connectionString: cluster.url, schema: "fleet" })]));

  describe.skipIf(poolerMissing)("holds behind a transaction-mode pooler", () =>
    passes(async (cleanups) => {
      const pooler = await startPooler(cluster);
      cleanups.push(pooler.stop);
      return [fleet({ connectionString: pooler.url, schema: "pooled" })];
    }),
  );

  describe("holds on a host's pool with settings of its own, in a schema with an awkward name", () =>
    passes((cleanups) => {
      const pool = new pg.Pool({
        connectionString: cluster.url,
        options: "-c default_transaction_isolation=serializable -c search_path=nowhere -c bytea_output=escape",
        types: { getTypeParser: () => () => "parsed by the host" },
      });
      cleanups.push(() => pool.end());
      return [fleet({ pool, schema: `Ünï "x"; $$ $1 'y' \\ %s -- .z` })];
    }));
});
