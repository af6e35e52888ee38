import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { postgresMissing, startCluster } from "../test/cluster.ts";

test.skipIf(postgresMissing)("the example, given a database, prints what it promises and exits", async () => {
  const cluster = await startCluster();
  onTestFinished(cluster.stop);
  const example = join(import.meta.dirname, "../../../examples/journal-postgres.ts");
  const env = { ...process.env, CODEACT_POSTGRES_URL: cluster.url };
  expect((await promisify(execFile)(process.execPath, [example], { env })).stdout).toBe("Refunded order 7.\n");
});
