import { completed, dataCall, durableHost } from "../durable/host.ts";
import { median, sideBySide, timeMs } from "../measure.ts";
import { type Cell, printTable, ratioCells } from "../report.ts";
import { CONTENDERS } from "../sandbox/contenders.ts";
import {
  bareCall,
  filter,
  HOST_TOOLS,
  type HostTool,
  parallel,
  sequence,
  trivial,
  type Workload,
} from "../sandbox/workloads.ts";

const codeact = await durableHost();
const run = await CONTENDERS.run({ ...HOST_TOOLS, write: HOST_TOOLS.double as HostTool });

const WORKLOADS: [string, Workload, number?][] = [
  ["`return 1+1`", trivial, 8],
  ["100 reads in sequence", sequence(100), 2],
  ["100 reads in parallel", parallel(100), 2],
  ["100 writes in parallel", parallel(100, "write"), 1],
  ["100 writes in sequence", sequence(100, "write")],
  ["Filter a 5,000-row reply", filter(5_000)],
  ["1,000 reads in sequence", sequence(1_000)],
  ["1,000 writes in parallel", parallel(1_000, "write")],
];

const rows: Cell[][] = [];
for (const [name, workload, target] of WORKLOADS) {
  const [ours, theirs] = [workload.code(dataCall), workload.code(bareCall)];
  const figures = await sideBySide({ codeact: () => completed(codeact, ours), run: () => run(theirs) }, 150);
  rows.push([name, figures.codeact, figures.run, ...ratioCells(figures.run / figures.codeact, target)]);
}
printTable(["Workload (ms)", "Facade, file journal", "`run`, no journal", "Ratio", "Target"], rows);

const first: number[] = [];
const again: number[] = [];
for (let round = 0; round < 9; round++) {
  const runId = `resume-${round}`;
  const code = `for (let n = 0; n < 1000; n++) await tools.double({ n }); await tools.ask({ n: 1 })`;
  first.push(await timeMs(() => codeact.run(code, { runId })));
  for (const { actionId } of (await codeact.resume(runId)).pending) await codeact.approve(actionId);
  again.push(await timeMs(() => codeact.resume(runId)));
}
printTable(
  ["1,000 recorded reads (ms)", "First run", "Resume", "Ratio", "Target"],
  [["Then an approval", median(first), median(again), ...ratioCells(median(first) / median(again), 1)]],
);

const [empty, full] = [await durableHost(), await durableHost()];
for (let done = 0; done < 100_000; done += 100) {
  await Promise.all(Array.from({ length: 100 }, (_, n) => completed(full, `await tools.write({ n: ${n} })`)));
}
const write = "return (await tools.write({ n: 1 })).data";
const costs = await sideBySide({ empty: () => completed(empty, write), full: () => completed(full, write) }, 100);
printTable(["One write (ms)", "New journal", "After 100,000 runs"], [["A run", costs.empty, costs.full]]);
process.exit();
