import { createCodeAct } from "@x/codeact";

const orders = [
  { id: 1, late: true },
  { id: 2, late: false },
];
const anyObject = { type: "object" };

const codeact = await createCodeAct({
  journal: ":memory:", // or a file, and then a run outlives the process
  tools: [
    {
      name: "list_orders",
      description: "Lists orders.",
      inputSchema: anyObject,
      effect: "read",
      execute: () => orders,
    },
    { name: "refund", description: "Refunds one.", inputSchema: anyObject, needsApproval: true, execute: () => "ok" },
  ],
});
console.log(codeact.description); // what the model reads

let result = await codeact.run(`
  const late = (await tools.list_orders({})).data.filter((order) => order.late);
  for (const { id } of late) await tools.refund({ id });
  return late.length`);
for (const action of result.pending) await codeact.approve(action.actionId, { by: "ops" });
if (result.status === "paused") result = await codeact.resume(result.runId);
console.log(result.text); // what the model reads back
await codeact.close();
