import { onTestFinished } from "vitest";
import { createCodeAct } from "../src/index.ts";

const object = (properties, required = []) => ({ type: "object", properties, required });

/** A small host. `calls` lists the tools that were executed. */
export async function shop(options = {}) {
  const calls = [];
  const tool = (name, rest = {}) => ({
    name,
    description: `${name.replaceAll("_", " ")}.`,
    inputSchema: object({}),
    ...rest,
    execute: (input) => calls.push(name) && (rest.execute?.(input) ?? input),
  });
  const tools = [
    tool("list_orders", { effect: "read", execute: () => ({ items: [{ id: 1, total: 5 }, { id: 2 }] }) }),
    tool("get_item", {
      effect: "read",
      inputSchema: object({ id: { type: "integer" } }, ["id"]),
      outputSchema: object({ id: { type: "integer" } }),
    }),
    tool("send"),
    tool("save"),
    tool("notion__API-post-search", { effect: "read", group: "notion" }),
  ];
  const codeact = await createCodeAct({ journal: ":memory:", tools, ...options });
  onTestFinished(() => codeact.close());
  return { codeact, calls, tools };
}
