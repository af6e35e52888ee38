import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { crashTest } from "../../controlled-client/test/crash/crash-test.ts";
import { postgresMissing, startCluster } from "../test/cluster.ts";
import { newLedger } from "../test/machine.ts";
import { PostgresJournal } from "./index.ts";

const randomKills = Number(process.env.CODEACT_RANDOM_KILLS ?? 15);

test.skipIf(postgresMissing)(
  "under SIGKILL no write happens twice, none goes unrecorded, and each unknown one is flagged",
  async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.stop);
    const argument = { connectionString: cluster.url };
    const store = new PostgresJournal(argument);
    onTestFinished(() => store.close());
    const figures = await crashTest({
      journal: { module: join(import.meta.dirname, "index.ts"), name: "PostgresJournal", argument },
      store,
      directory: dirname(newLedger().path),
      randomKills,
    });
    console.log(figures);
    expect(figures.kills).toBeGreaterThan(50 + randomKills);
    // Both kinds of unknown write came up: those that had happened, and those that had not.
    expect(Math.min(figures.happened, figures.flagged - figures.happened)).toBeGreaterThan(0);
  },
  3_600_000,
);
