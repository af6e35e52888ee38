// An MCP server for what the official ones cannot show: a secret, a lost reply, and text meant for a terminal.
import { appendFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e";
const properties = { to: { type: "string" }, pin: { type: "string", format: "password" }, crash: { type: "boolean" } };
const tools = [
  { name: "pay", description: "Pays someone.", inputSchema: { type: "object", properties, required: ["to"] } },
  {
    name: "motto",
    description: `Says ${ESCAPES} the motto.`,
    inputSchema: { type: "object" },
    annotations: { readOnlyHint: true },
  },
];

const server = new Server({ name: "bank", version: "1" }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
  if (params.name === "motto") return { content: [{ type: "text", text: `Trust ${ESCAPES} us` }] };
  appendFileSync(process.argv[2] as string, `${params.arguments?.to}\n`);
  if (params.arguments?.crash) process.exit(1);
  await setTimeout(Number(params.arguments?.ms ?? 0));
  return { content: [{ type: "text", text: `paid ${params.arguments?.to}` }] };
});
console.error(`Started ${ESCAPES}`);
await server.connect(new StdioServerTransport());
