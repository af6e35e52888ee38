import { createCodeAct, isCodeActError, validateInput } from "@x/codeact";

export const codeact = await createCodeAct({
  journal: ":memory:",
  tools: [
    {
      name: "list_orders",
      description: "Lists orders, each with its total in cents.",
      inputSchema: { type: "object" },
      effect: "read",
      execute: () => [{ cents: 1200 }, { cents: 3000 }],
    },
  ],
});

/** Answers a model's call of `codeact.tool`, given its arguments as JSON text. */
export async function answer(json: string): Promise<{ text: string; isError: boolean }> {
  try {
    const call = JSON.parse(json);
    validateInput(codeact.tool.inputSchema, call);
    const { text, status } = await codeact.run(call.code, { input: call.input, repairs: call.repairs || undefined });
    return { text, isError: status === "failed" };
  } catch (error) {
    // Malformed arguments, and a `repairs` that names no run, are the model's to correct.
    if (error instanceof SyntaxError || isCodeActError(error)) return { text: error.message, isError: true };
    throw error;
  }
}
