import { createCodeAct } from "@x/codeact";
import { tool } from "ai";
import { z } from "zod";
import { fromAiTools } from "../src/index.ts";

export const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** A host with AI SDK tools. `executed` lists the calls that reached one. */
export async function openShop({ more = {}, adapter = {}, ...options } = {}) {
  const executed = [];
  const recording = (name, execute, rest) =>
    tool({
      description: `The ${name} tool.`,
      inputSchema: z.looseObject({}),
      execute: (input) => executed.push(name) && execute(input),
      ...rest,
    });
  const tools = {
    orders: recording("orders", () => [{ id: 1 }, { id: 2 }]),
    note: recording("note", () => "noted"),
    refund: recording("refund", ({ id }) => `refunded ${id}`, { needsApproval: true }),
    photo: recording("photo", ({ type = "image/png" }) => type, {
      toModelOutput: ({ output: mediaType }) => ({
        type: "content",
        value: [{ type: "file", mediaType, data: { type: "data", data: PIXEL } }],
      }),
    }),
    ...more,
  };
  const converted = await fromAiTools(tools, { reads: ["orders", "photo"], ...adapter });
  return { executed, codeact: await createCodeAct({ journal: ":memory:", tools: converted, ...options }) };
}
