import { fileURLToPath } from "node:url";

/** The entry for one of the official MCP servers, as installed here. With a network, `npx -y` would do. */
export function officialServer(name: string, ...args: string[]): { command: string; args: string[] } {
  const main = fileURLToPath(import.meta.resolve(`@modelcontextprotocol/server-${name}/dist/index.js`));
  return { command: process.execPath, args: [main, ...args] };
}
