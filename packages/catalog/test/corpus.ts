import { globSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { ToolDefinition } from "@x/protocol";

/** A query, with the names of the tools that answer it. */
export interface LabelledQuery {
  query: string;
  expect: string[];
}

export interface LabelledTools {
  tools: ToolDefinition[];
  queries: LabelledQuery[];
}

const folder = process.env.CODEACT_CORPUS;

const OFFICIAL_SERVERS: Record<string, string[]> = { everything: [], filesystem: [tmpdir()], memory: [] };

/**
 * Real tools, named `server__tool` and grouped by server. They come from the folder in `CODEACT_CORPUS`, or else from
 * the official MCP servers, for which there are no queries.
 */
export async function loadCorpus(): Promise<LabelledTools> {
  const lists = folder
    ? filesIn("catalogs").map(([server, file]) => [server, readJson<{ tools: ToolDefinition[] }>(file).tools] as const)
    : await Promise.all(
        Object.keys(OFFICIAL_SERVERS).map(async (server) => [server, await listTools(server)] as const),
      );
  const tools = lists.flatMap(([group, list]) =>
    list.map(({ name, description = "", inputSchema, outputSchema }) => ({
      name: qualified(group, name),
      group,
      description,
      inputSchema,
      ...(outputSchema && { outputSchema }),
    })),
  );
  const queries = filesIn("queries").flatMap(([server, file]) =>
    readJson<LabelledQuery[]>(file).map(({ query, expect }) => ({
      query,
      expect: expect.map((name) => qualified(server, name)),
    })),
  );
  return { tools, queries };
}

/** The ToolE retrieval benchmark of the MetaTool authors. Undefined without `CODEACT_CORPUS`. */
export function loadToolE(): LabelledTools | undefined {
  if (!folder) return undefined;
  return { tools: readJson(join(folder, "toole/tools.json")), queries: readJson(join(folder, "toole/queries.json")) };
}

function qualified(server: string, tool: string): string {
  return `${server.replaceAll("-", "_")}__${tool}`;
}

function filesIn(subfolder: string): [server: string, file: string][] {
  const files = folder ? globSync("*.json", { cwd: join(folder, subfolder) }).sort() : [];
  return files.map((file) => [basename(file, ".json"), join(folder as string, subfolder, file)]);
}

function readJson<Value>(file: string): Value {
  return JSON.parse(readFileSync(file, "utf8"));
}

async function listTools(server: string): Promise<ToolDefinition[]> {
  const main = new URL(`../node_modules/@modelcontextprotocol/server-${server}/dist/index.js`, import.meta.url);
  const args = [fileURLToPath(main), ...(OFFICIAL_SERVERS[server] ?? [])];
  const client = new Client({ name: "corpus", version: "0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  try {
    return (await client.listTools()).tools as ToolDefinition[];
  } finally {
    await client.close();
  }
}
