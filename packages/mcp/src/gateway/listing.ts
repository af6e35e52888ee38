import type { Tool as McpTool } from "@modelcontextprotocol/server";
import { RESUME_INPUT_SCHEMA, RESUME_TOOL_NAME, type Tool } from "@x/codeact";
import { matchesAny } from "../policy/rule.ts";
import type { Gateway } from "./gateway.ts";

function directTools({ servers, config }: Gateway): Tool[] {
  return config.direct.length === 0 ? [] : servers.tools.filter(({ name }) => matchesAny(config.direct, name));
}

/** The tools that a client sees. */
export async function listing(gateway: Gateway): Promise<McpTool[]> {
  const { name, inputSchema } = gateway.codeact.tool;
  return [
    { name, description: await gateway.description(), inputSchema: inputSchema as McpTool["inputSchema"] },
    {
      name: RESUME_TOOL_NAME,
      description: "Goes on with a paused run from where it stopped, repeating nothing. It approves nothing.",
      inputSchema: RESUME_INPUT_SCHEMA,
    },
    // They have no output schema, because a call may also answer that it has paused.
    ...directTools(gateway).map(({ name, description, inputSchema, effect }) => ({
      name,
      description,
      inputSchema: { ...inputSchema, type: "object" as const },
      annotations: { readOnlyHint: effect === "read" },
    })),
  ];
}
