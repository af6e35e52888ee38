import { createCodeAct, type Tool } from "@x/codeact";

const charges = new Map<string, number>();

const charge: Tool<{ cents: number }> = {
  name: "charge",
  description: "Charges the customer.",
  inputSchema: { type: "object", properties: { cents: { type: "integer" } }, required: ["cents"] },
  execute({ cents }, { idempotencyKey }) {
    charges.set(idempotencyKey, cents);
    throw new Error("socket hang up");
  },
  reconcile: (_, { idempotencyKey }) =>
    charges.has(idempotencyKey) ? { outcome: "completed", data: "paid" } : undefined,
};
const codeact = await createCodeAct({ journal: ":memory:", tools: [charge] });

const unknown = await codeact.run("await tools.charge({ cents: 500 }); return receipt");
console.log(unknown.status); // indeterminate

const failed = await codeact.resume(unknown.runId); // the hook finds the charge, and the program reaches its typo
const repaired = await codeact.run("return (await tools.charge({ cents: 500 })).data", { repairs: failed.runId });
console.log(repaired.value, charges.size); // paid 1
await codeact.close();
