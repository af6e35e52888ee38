import { generateText, isStepCount, simulateReadableStream, streamText } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { codeActTools, hasPendingActions } from "../src/index.ts";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

export const call = (toolName, input, toolCallId = "call_0") => ({
  type: "tool-call",
  toolCallId,
  toolName,
  input: JSON.stringify(input),
});

export const program = (code, rest = {}, toolCallId = undefined) => call("code_execute", { code, ...rest }, toolCallId);

/** A model that makes each turn's calls and then says "Done.". A turn may be a function of the last tool result. */
export function scripted(...turns) {
  const prompts = [];
  const read = () => prompts.at(-1).findLast(({ role }) => role === "tool")?.content ?? [];
  const next = ({ prompt }) => {
    const turn = turns[prompts.push(prompt) - 1] ?? [];
    const calls = [typeof turn === "function" ? turn(read()[0].output) : turn].flat();
    return { calls, end: { usage, finishReason: { unified: calls.length > 0 ? "tool-calls" : "stop" } } };
  };
  const model = new MockLanguageModelV4({
    async doGenerate(options) {
      const { calls, end } = next(options);
      return { content: calls.length > 0 ? calls : [{ type: "text", text: "Done." }], warnings: [], ...end };
    },
    async doStream(options) {
      const { calls, end } = next(options);
      const text = ["start", "delta", "end"].map((part) => ({
        type: `text-${part}`,
        id: "t",
        ...(part === "delta" && { delta: "Done." }),
      }));
      const chunks = [...(calls.length > 0 ? calls : text), { type: "finish", ...end }];
      return { stream: simulateReadableStream({ chunks }) };
    },
  });
  return { model, read: () => read().map(({ output }) => output) };
}

export const LOOPS = {
  generateText,
  async streamText(settings) {
    const result = streamText(settings);
    await result.consumeStream();
    return { steps: await result.steps, responseMessages: await result.responseMessages };
  },
};

export const ASK = [{ role: "user", content: "Go." }];

/** One request of a host. `read` is what the model was last shown of its calls, and `messages` is as a store gives it back. */
export async function converse(codeact, turns, options = {}) {
  const { loop = "generateText", conversationId = "chat", messages = ASK, toolOptions, ...rest } = options;
  const { model, read } = scripted(...turns);
  const tools = codeActTools(codeact, { conversationId, ...toolOptions });
  const stopWhen = [hasPendingActions, isStepCount(9)];
  const { steps, responseMessages } = await LOOPS[loop]({ model, tools, messages, stopWhen, ...rest });
  return {
    model,
    steps,
    read: read(),
    outputs: steps.flatMap(({ toolResults }) => toolResults.map(({ output }) => output)),
    messages: JSON.parse(JSON.stringify([...messages, ...responseMessages])),
  };
}
