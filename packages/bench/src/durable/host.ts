import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CodeAct, createCodeAct, type Journal, type Tool } from "@x/codeact";
import { HOST_TOOLS } from "../sandbox/workloads.ts";

const inputSchema = { type: "object", properties: { n: { type: "integer" }, count: { type: "integer" } } };

function tool(name: string, like: string, rest: Partial<Tool>): Tool {
  return { name, description: name, inputSchema, execute: (input) => HOST_TOOLS[like]?.(input), ...rest };
}

/** A path in a folder of its own, which goes when the process ends. */
export function scratchPath(name: string): string {
  const directory = mkdtempSync(join(tmpdir(), "codeact-bench-"));
  process.on("exit", () => rmSync(directory, { recursive: true }));
  return join(directory, name);
}

export function durableHost(journal: string | Journal = scratchPath("journal.db")): Promise<CodeAct> {
  return createCodeAct({
    journal,
    limits: { maxToolCalls: 20_000 },
    tools: [
      tool("double", "double", { effect: "read" }),
      tool("orders", "orders", { effect: "read" }),
      tool("write", "double", {}),
      tool("ask", "double", { needsApproval: true }),
    ],
  });
}

export const dataCall = (name: string, input: string): string => `(await tools.${name}(${input})).data`;

export async function completed(codeact: CodeAct, code: string): Promise<unknown> {
  const { status, value, text } = await codeact.run(code);
  if (status !== "completed") throw new Error(text);
  return value;
}
