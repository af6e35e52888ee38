import { deepStrictEqual } from "node:assert";
import { readdirSync } from "node:fs";
import { dataCall, durableHost } from "../durable/host.ts";
import { percentile, timeMs } from "../measure.ts";
import { type Cell, printTable } from "../report.ts";
import { compute, filter, parallel, sequence, trivial } from "../sandbox/workloads.ts";

const RUNS = Number(process.env.CODEACT_SOAK_RUNS ?? 100_000);
const AT_ONCE = 200;
const CHECKPOINTS = 10;

const GOOD = [trivial, sequence(5), parallel(10), filter(100), compute(300)]
  .map((workload) => workload.code(dataCall))
  .concat(
    "await sleep(2); return new URL('https://h/?q=1').search",
    "return (await tools.write(input)).data.n / 2 === input.n",
    "const n: number = (await tools.ask(input)).data.n; return n / 2 === input.n",
  );

const RUNAWAYS = [
  ["for (;;);", "timeout"],
  ["[].includes.call({ length: 4e15 }, 1)", "timeout"],
  ["const h = []; for (;;) h.push(new Uint8Array(1e6))", "limit"],
  ["const d = (n) => 1 + d(n + 1); d(0)", "runtime"],
] as const;
/** Above the shared workers' slice, so that runaways are moved too. At the default, 500 of them would spin for 83 minutes. */
const RUNAWAY_LIMITS = { cpuMs: 250, memoryBytes: 32 * 2 ** 20 };

const codeact = await durableHost();

async function good(code: string, n: number): Promise<unknown> {
  let result = await codeact.run(code, { input: { n } });
  for (const { actionId } of result.pending) await codeact.approve(actionId);
  if (result.status === "paused") result = await codeact.resume(result.runId);
  if (result.status !== "completed") throw new Error(`A good run failed: ${result.text}`);
  return result.value;
}

async function runaway(n: number): Promise<void> {
  const [code, kind] = RUNAWAYS[n % RUNAWAYS.length] as (typeof RUNAWAYS)[number];
  deepStrictEqual((await codeact.run(code, { limits: RUNAWAY_LIMITS })).error?.kind, kind);
}

/** Threads and file handles, which only Linux shows this way. */
function entries(path: string): Cell {
  return process.platform === "linux" ? readdirSync(path).length : "";
}

const expected = await Promise.all(GOOD.map(good));
const latencies: number[] = [];
const rows: Cell[][] = [];
let started = 0;
let finished = 0;

async function lane(): Promise<void> {
  while (started < RUNS) {
    const n = started++;
    const kind = n % GOOD.length;
    if (n % 100 === 50) await runaway(Math.floor(n / 100));
    else latencies.push(await timeMs(async () => deepStrictEqual(await good(GOOD[kind] as string, n), expected[kind])));
    if (++finished % (RUNS / CHECKPOINTS) === 0) {
      globalThis.gc?.();
      const { rss, heapUsed } = process.memoryUsage();
      rows.push([finished, rss / 2 ** 20, heapUsed / 2 ** 20, entries("/proc/self/task"), entries("/proc/self/fd")]);
    }
  }
}

const totalMs = await timeMs(() => Promise.all(Array.from({ length: AT_ONCE }, lane)));
printTable(["Runs", "Memory (MiB)", "The host's live heap (MiB)", "Threads", "File handles"], rows);
printTable(
  ["Good runs, none failed", "Runs a second", "Median (ms)", "99th percentile (ms)"],
  [[latencies.length, (RUNS / totalMs) * 1000, percentile(latencies, 50), percentile(latencies, 99)]],
);
await codeact.close();
