/**
 * A host that takes one run to its end, and may be killed anywhere: `child.ts SETTINGS_JSON`. Its writes append to a
 * ledger that the journal knows nothing of, and it settles unknown ones by looking there, as an operator would.
 */
import { appendFileSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { CodeActRunner, ControlledToolClient, ToolFailure } from "@x/controlled-client";
import { defaultSandbox } from "@x/vm";

const { journal: spec, ledger, runId, killAtStep, killAfterMs } = JSON.parse(process.argv[2]);

const PROGRAM = `
  const { data } = await tools.look({});
  await tools.write({ key: "first", r: Math.random(), t: Date.now() });
  const order = [];
  await Promise.all(["a", "b"].map(async (key) => { await tools.write({ key }); order.push(key) }));
  await sleep(1);
  const refused = await tools.write({ key: "refused" }).catch((error) => error.kind);
  emit(refused);
  await tools.pay({ key: "paid", order });
  return [data, order.toSorted(), refused]`;

let steps = 0;
function step() {
  if (++steps === killAtStep) process.kill(process.pid, "SIGKILL");
}

async function execute({ key }, { actionId }) {
  step();
  await delay(Math.random() * 3);
  if (key === "refused") throw new ToolFailure("Refused.");
  appendFileSync(ledger, `${JSON.stringify({ runId, key, actionId })}\n`);
  step();
  await delay(Math.random() * 3);
}

const tool = (name, rest) => ({ name, description: name, inputSchema: { type: "object" }, execute, ...rest });
const store = new (await import(spec.module))[spec.name](spec.argument);
// Observers hear only of what is stored, so the moment before each commit is a step of its own.
const commit = store.commit.bind(store);
store.commit = (change) => {
  if (change.events.length > 0) step();
  return commit(change);
};
const client = new ControlledToolClient({
  journal: store,
  tools: [tool("look", { effect: "read", execute: () => 7 }), tool("write"), tool("pay", { needsApproval: true })],
  onEvent({ seq }) {
    step();
    if (seq === 1 && killAfterMs !== undefined) setTimeout(() => process.kill(process.pid, "SIGKILL"), killAfterMs);
  },
});
// A subject for each run keeps the duplicate guard from tying them together.
const runner = new CodeActRunner({ client, sandbox: defaultSandbox(), ownerTimeoutMs: 150 }).for(runId);

let result = await runner.run(PROGRAM, { runId });
while (result.pending.length > 0) {
  for (const { actionId, status } of result.pending) {
    const happened = readFileSync(ledger, "utf8").includes(actionId);
    if (status === "awaiting_approval") await client.approve(actionId, { by: "ops" });
    else await runner.reconcile(actionId, { outcome: happened ? "completed" : "not_started" });
  }
  result = await runner.resume(runId);
}
console.log(JSON.stringify({ steps, value: result.value, error: result.error, outputs: result.outputs }));
process.exit();
