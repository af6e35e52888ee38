// Compiled by define-tool.test.ts, and never run.
import { type } from "arktype";
import { z } from "zod";
import * as z3 from "zod/v3";
import { defineTool, reply, type Tool } from "../src/index.ts";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function same<A, B>(proof: Same<A, B>): void;

const about = { name: "tool", description: "A tool." };
const total = z.object({ total: z.number(), currency: z.string().default("EUR") });

export const tools: Tool[] = [
  defineTool({
    ...about,
    inputSchema: z.object({
      qty: z.number().default(1),
      note: z.string().optional(),
      at: z.string().transform((text) => new Date(text)),
    }),
    outputSchema: total,
    needsApproval: ({ qty }) => qty.toFixed() === "1",
    // @ts-expect-error: there is no such field
    resources: ({ missing }) => [missing],
    execute(input, context) {
      same<typeof input, { qty: number; note?: string | undefined; at: Date }>(true);
      same<typeof context.idempotencyKey, string>(true);
      return { total: input.qty };
    },
  }),
  defineTool({
    ...about,
    inputSchema: type({ qty: "number = 1", at: "string.date.iso.parse" }),
    outputSchema: type({ total: "number" }),
    async execute(input) {
      same<typeof input, { qty: number; at: Date }>(true);
      return reply({ data: { total: 1 }, text: "One." });
    },
  }),
  defineTool({ ...about, inputSchema: { type: "object" }, execute: ({ id }: { id: string }) => id }),
  // @ts-expect-error: the total is not a number
  defineTool({ ...about, inputSchema: z.object({}), outputSchema: total, execute: () => ({ total: "1" }) }),
  // @ts-expect-error: the total is missing
  defineTool({ ...about, inputSchema: z.object({}), outputSchema: total, execute: async () => ({ currency: "USD" }) }),
  // @ts-expect-error: the total is not a number
  defineTool({ ...about, inputSchema: { type: "object" }, outputSchema: type({ total: "number" }), execute: () => 1 }),
  // @ts-expect-error: Zod 3 cannot give JSON Schema
  defineTool({ ...about, inputSchema: z3.object({}), execute: () => 1 }),
];
