// A small MCP server over the history of the repository in its working folder.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const log = {
  description: "Lists the commits that changed a path, newest first.",
  inputSchema: z.object({ path: z.string() }),
  outputSchema: z.object({ commits: z.array(z.object({ hash: z.string(), subject: z.string() })) }),
  annotations: { readOnlyHint: true },
};

serveStdio(() => {
  const server = new McpServer({ name: "git", version: "1" });
  server.registerTool("log", log, async ({ path }) => {
    const { stdout } = await promisify(execFile)("git", ["log", "--format=%H%s", "--", path]);
    const lines = stdout.split("\n").filter(Boolean);
    const structuredContent = { commits: lines.map((line) => ({ hash: line.slice(0, 40), subject: line.slice(40) })) };
    return { structuredContent, content: [{ type: "text", text: JSON.stringify(structuredContent) }] };
  });
  return server;
});
