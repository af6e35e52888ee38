// ANTHROPIC_API_KEY=… node examples/providers/anthropic.ts
import Anthropic from "@anthropic-ai/sdk";
import { answer, codeact } from "./orders.ts";

const anthropic = new Anthropic();
const { name, description, inputSchema } = codeact.tool;
const tools: Anthropic.Tool[] = [{ name, description, input_schema: inputSchema }];
const messages: Anthropic.MessageParam[] = [{ role: "user", content: "What do the orders add up to?" }];

for (let turn = 0; turn < 10; turn++) {
  const { content } = await anthropic.messages.create({ model: "claude-opus-5-6", max_tokens: 4096, tools, messages });
  const results: Anthropic.ToolResultBlockParam[] = [];
  for (const block of content) {
    if (block.type === "text") console.log(block.text);
    if (block.type !== "tool_use") continue;
    const { text, isError } = await answer(JSON.stringify(block.input));
    results.push({ type: "tool_result", tool_use_id: block.id, content: text, is_error: isError });
  }
  if (results.length === 0) break;
  messages.push({ role: "assistant", content }, { role: "user", content: results });
}
await codeact.close();
