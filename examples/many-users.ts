import { createCodeAct, type Tool } from "@x/codeact";

const tool = (name: string): Tool => ({
  name,
  description: name,
  inputSchema: { type: "object" },
  execute: () => name,
});

const codeact = await createCodeAct({
  journal: ":memory:",
  tools: (subject) => (subject === "admin" ? [tool("search"), tool("delete_user")] : [tool("search")]),
  onEvent: (event) => console.log(event.runId, event.type),
});
const guest = await codeact.for("guest");
console.log((await guest.run("return Object.keys(tools)")).value); // ["search"]
await codeact.close();
