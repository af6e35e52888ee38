import { createCodeAct } from "@x/codeact";

const inputSchema = { type: "object" };
const codeact = await createCodeAct({
  journal: ":memory:", // or a file, and then a run outlives the process
  tools: [
    { name: "orders", description: "Lists them.", inputSchema, effect: "read", execute: () => [{ id: 7, late: true }] },
    { name: "refund", description: "Refunds an order.", inputSchema, needsApproval: true, execute: () => "ok" },
  ],
});
console.log(codeact.description); // what the model reads

let result = await codeact.run(`
  const late = (await tools.orders({})).data.filter((order) => order.late);
  for (const { id } of late) await tools.refund({ id });
  return late.length`);
for (const action of result.pending) await codeact.approve(action.actionId, { by: "ops" });
if (result.status === "paused") result = await codeact.resume(result.runId);
console.log(result.text); // what the model reads back
await codeact.close();
