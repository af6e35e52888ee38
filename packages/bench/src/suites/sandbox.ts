import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execute, QuickJsSandbox } from "@x/vm";
import { median, sideBySide, timeMs } from "../measure.ts";
import { type Cell, printTable, ratioCells } from "../report.ts";
import { CONTENDERS, type ContenderName } from "../sandbox/contenders.ts";
import {
  bareCall,
  compute,
  filter,
  HOST_TOOLS,
  parallel,
  sequence,
  trivial,
  type Workload,
} from "../sandbox/workloads.ts";

type QuickJsName = Exclude<ContenderName, "ivm">;
type Figures = Record<QuickJsName, number> & { ivm?: number };

const rows: Cell[][] = [];

function addRow(name: string, { codeact, run, pi, ivm }: Figures, target?: number): void {
  const reference = ivm === undefined ? ["", ""] : [ivm, ratioCells(ivm / codeact)[0] as Cell];
  rows.push([name, codeact, run, pi, ...ratioCells(Math.min(run, pi) / codeact, target), ...reference]);
}

const codeact = await CONTENDERS.codeact(HOST_TOOLS);
const run = await CONTENDERS.run(HOST_TOOLS);
const pi = await CONTENDERS.pi(HOST_TOOLS);
const ivm = await CONTENDERS.ivm(HOST_TOOLS);

const WORKLOADS: [Workload, number?][] = [
  [trivial, 30],
  [sequence(100), 4],
  [parallel(100), 5],
  [filter(5_000), 2],
  [compute(50_000), 1],
  [sequence(1_000)],
  [parallel(1_000)],
  [filter(20_000)],
  [compute(200_000)],
];

for (const [workload, target] of WORKLOADS) {
  const code = workload.code(bareCall);
  const figures = await sideBySide({
    codeact: () => codeact(code),
    run: () => run(code),
    pi: () => pi(code),
    ivm: () => ivm(code),
  });
  addRow(`${workload.name} (ms)`, figures, target);
}

function inChild(name: QuickJsName, ...args: string[]): number {
  const child = join(import.meta.dirname, "../sandbox/child.ts");
  return Number(
    execFileSync(process.execPath, ["--expose-gc", "--no-warnings", child, name, ...args], { encoding: "utf8" }),
  );
}

function forEach(measure: (name: QuickJsName) => number): Figures {
  return { codeact: measure("codeact"), run: measure("run"), pi: measure("pi") };
}

const starts = Array.from({ length: 9 }, () => forEach((name) => inChild(name, "first")));
addRow(
  "First result in a new process (ms)",
  forEach((name) => median(starts.map((start) => start[name]))),
  1,
);
// The peers take a thread for each run, and 1,000 of those do not fit in memory.
addRow(
  "Memory per waiting run (MiB)",
  forEach((name) => inChild(name, "memory", name === "codeact" ? "1000" : "100")),
  10,
);

printTable(
  ["Workload", "`@x/vm`", "`run`", "pi-codemode", "Against the faster", "Target", "isolated-vm", "Against it"],
  rows,
);

/** The slowest of the ordinary runs that share a worker with a runaway. */
async function worstDelayMs(runaway: string): Promise<number> {
  const sandbox = new QuickJsSandbox();
  const ordinary = (): Promise<unknown> => execute("await tools.a(); await tools.a()", () => {}, { sandbox });
  void execute("await sleep(60000)", () => {}, { sandbox });
  await ordinary();
  void execute(runaway, () => {}, { sandbox });
  let worst = 0;
  for (const end = performance.now() + 1_000; performance.now() < end; await delay(2)) {
    worst = Math.max(worst, await timeMs(ordinary));
  }
  await sandbox.close();
  return worst;
}

const delays: Cell[][] = [];
for (const runaway of ["for (;;);", "[].includes.call({ length: 4e9 }, 1)", "for (const h = []; ; ) h.push({})"]) {
  delays.push([`\`${runaway}\``, await worstDelayMs(runaway), 250]);
}
printTable(["Runaway", "Slowest ordinary run (ms)", "Bound"], delays);
process.exit();
