import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchPath } from "../durable/host.ts";

export const BIN: string = fileURLToPath(import.meta.resolve("@x/cli/bin"));

export function benchServer(tools: number): string[] {
  return [join(import.meta.dirname, "server.ts"), String(tools)];
}

/** The flags for a new configuration whose server `s` is a Node script, and for a new journal. */
export function gatewayFlags(server: string[]): { config: string[]; journal: string[] } {
  const config = scratchPath("codeact.json");
  const mcpServers = { s: { command: process.execPath, args: server } };
  writeFileSync(config, JSON.stringify({ mcpServers, policy: { allow: ["s__*"] } }));
  return { config: ["--config", config], journal: ["--journal", scratchPath("journal.db")] };
}
