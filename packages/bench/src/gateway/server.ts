// An MCP server with the benchmarks' tools, and as many others as its argument says. `--http` serves one session.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { HOST_TOOLS } from "../sandbox/workloads.ts";

function tool(name: string, readOnlyHint: boolean, fields: string[]): Tool {
  const properties = Object.fromEntries(
    fields.map((field) => [field, { type: "integer", description: `The ${field}.` }]),
  );
  return {
    name,
    description: `Does ${name}.`,
    inputSchema: { type: "object", properties },
    annotations: { readOnlyHint },
  };
}

const tools = [
  tool("double", true, ["n"]),
  tool("orders", true, ["count"]),
  tool("write", false, ["n"]),
  ...Array.from({ length: Number(process.argv[2]) - 3 }, (_, n) =>
    tool(
      `other_${n}`,
      false,
      [..."abcdef"].map((letter) => letter + n),
    ),
  ),
];

function benchServer(): Server {
  const server = new Server({ name: "bench", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", ({ params }) => {
    const data = HOST_TOOLS[params.name === "write" ? "double" : params.name]?.(
      params.arguments as Record<string, number>,
    );
    return { content: [{ type: "text", text: JSON.stringify(data) }] };
  });
  return server;
}

if (process.argv.includes("--http")) {
  const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: () => "bench" });
  await benchServer().connect(transport);
  const listener = createServer((request, response) => transport.handleRequest(request, response));
  listener.listen(0, "127.0.0.1", () =>
    console.error(`http://127.0.0.1:${(listener.address() as AddressInfo).port}/mcp`),
  );
} else serveStdio(benchServer);
