import { createCodeAct, defineTool } from "@x/codeact";
import { z } from "zod";

const refund = defineTool({
  name: "refund",
  description: "Refunds an order.",
  inputSchema: z.object({
    orderId: z.string().refine((id) => id.startsWith("ord_"), "must start with ord_"),
    cents: z.int().positive(),
    currency: z.enum(["EUR", "USD"]).default("EUR"),
  }),
  outputSchema: z.object({ receipt: z.string() }),
  needsApproval: ({ cents }) => cents > 10_000,
  execute: ({ orderId, currency }) => ({ receipt: `${orderId}/${currency}` }),
});

const codeact = await createCodeAct({ journal: ":memory:", tools: [refund] });
const paused = await codeact.run('return (await tools.refund({ orderId: "ord_7", cents: 25000 })).data.receipt');
for (const action of paused.pending) {
  console.log(action.input); // { orderId: 'ord_7', cents: 25000, currency: 'EUR' }
  await codeact.approve(action.actionId, { by: "ops" });
}
console.log((await codeact.resume(paused.runId)).value); // ord_7/EUR
await codeact.close();
