import { codeActTools, fromAiTools, hasPendingActions, pendingActions, resumeRuns } from "@x/ai-sdk";
import { createCodeAct } from "@x/codeact";
import { generateText, isStepCount, type ModelMessage, tool } from "ai";
import { z } from "zod";
import { model } from "./providers/stand-in-model.ts"; // any model of the AI SDK

const shop = {
  list_orders: tool({
    description: "Lists orders.",
    inputSchema: z.object({}),
    execute: () => [{ id: 7, late: true }],
  }),
  refund: tool({
    description: "Refunds an order.",
    inputSchema: z.object({ id: z.int() }),
    execute: ({ id }) => `Refunded order ${id}.`,
  }),
};

const codeact = await createCodeAct({
  journal: ":memory:", // or a file, and then a run outlives the process
  tools: await fromAiTools(shop, { reads: ["list_orders"], toolApproval: { refund: "user-approval" } }),
});
const conversationId = "chat-1";
const tools = codeActTools(codeact, { conversationId });
const settings = { model, tools, stopWhen: [hasPendingActions, isStepCount(10)] };

const messages: ModelMessage[] = [{ role: "user", content: "Refund the late orders." }];
const first = await generateText({ ...settings, messages });
messages.push(...first.responseMessages);

for (const action of pendingActions(first.steps)) {
  console.log(action.tool, action.input); // refund { id: 7 }
  await codeact.approve(action.actionId, { by: "ops" });
}
const resumed = await resumeRuns(codeact, messages, { conversationId }); // in this process or a later one
if (resumed.pending.length === 0) {
  console.log((await generateText({ ...settings, messages: resumed.messages })).text); // Refunded order 7.
}
await codeact.close();
