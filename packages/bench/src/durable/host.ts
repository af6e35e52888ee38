import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CodeAct, createCodeAct, type Tool } from "@x/codeact";
import { HOST_TOOLS } from "../sandbox/workloads.ts";

const inputSchema = { type: "object", properties: { n: { type: "integer" }, count: { type: "integer" } } };

function tool(name: string, like: string, rest: Partial<Tool>): Tool {
  return { name, description: name, inputSchema, execute: (input) => HOST_TOOLS[like]?.(input), ...rest };
}

/** A facade over a journal in a file of its own, which goes when the process ends. */
export function durableHost(): Promise<CodeAct> {
  const directory = mkdtempSync(join(tmpdir(), "codeact-bench-"));
  process.on("exit", () => rmSync(directory, { recursive: true }));
  return createCodeAct({
    journal: join(directory, "journal.db"),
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
