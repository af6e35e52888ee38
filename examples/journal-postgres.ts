import { type CodeAct, createCodeAct, type Tool } from "@x/codeact";
import { PostgresJournal } from "@x/journal-postgres";

const connectionString = process.env.CODEACT_POSTGRES_URL;
if (!connectionString) {
  console.log("Nothing was run: set CODEACT_POSTGRES_URL to a postgres:// URL. It gets a schema named codeact.");
  process.exit(0);
}

const tools: Tool[] = [
  {
    name: "refund",
    description: "Refunds an order.",
    inputSchema: { type: "object", properties: { id: { type: "integer" } }, required: ["id"] },
    needsApproval: true,
    execute: ({ id }) => `Refunded order ${id}.`,
  },
];

/** Each call stands for another machine: they share nothing but the database. */
async function onAMachine<Result>(work: (codeact: CodeAct) => Promise<Result>): Promise<Result> {
  const journal = new PostgresJournal({ connectionString });
  const codeact = await createCodeAct({ journal, tools });
  try {
    return await work(codeact);
  } finally {
    await codeact.close();
    await journal.close();
  }
}

const paused = await onAMachine((first) => first.run("return (await tools.refund({ id: 7 })).data"));
for (const { actionId } of paused.pending) await onAMachine((second) => second.approve(actionId, { by: "ops" }));
const result = await onAMachine((third) => third.resume(paused.runId));
console.log(result.value); // Refunded order 7.
