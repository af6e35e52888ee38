// Approves what another process left waiting, goes on with its conversation, and prints what happened here.
import { resumeRuns } from "../src/index.ts";
import { converse } from "./model.ts";
import { openShop } from "./shop.ts";

const { journal, loop, stored, actionId } = JSON.parse(process.argv[2]);
const { codeact, executed } = await openShop({ journal });
await codeact.approve(actionId, { by: "ops" });
const { messages, pending } = await resumeRuns(codeact, stored, { conversationId: "chat" });
const { read } = await converse(codeact, [], { loop, messages });
console.log(JSON.stringify({ executed, pending, read }));
await codeact.close();
