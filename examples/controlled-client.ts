import {
  CodeActRunner,
  ControlledToolClient,
  FixtureProgramSandbox,
  leases,
  SqliteJournal,
} from "@x/controlled-client";

const journal = new SqliteJournal(":memory:");
const client = new ControlledToolClient({
  journal,
  tools: [
    {
      name: "save",
      description: "Saves a file.",
      inputSchema: { type: "object", properties: { path: { type: "string" } }, required: ["path"] },
      resources: ({ path }) => [path],
      execute: ({ path }) => `Saved ${path}`,
    },
  ],
  authority: leases([{ id: "reports", tools: ["save"], resources: ["reports/*"], maxUses: 10 }]),
});
// The fixture is no isolation. For a model's code, pass a QuickJsSandbox or a ContainerProgramSandbox.
const runner = new CodeActRunner({ client, sandbox: new FixtureProgramSandbox() });

const result = await runner.run(`await tools.save({ path: "reports/a.md" }); await tools.save({ path: "/etc/motd" })`);
console.log(result.text);
console.log((await client.history(result.runId)).map((event) => event.type));
await journal.close();
