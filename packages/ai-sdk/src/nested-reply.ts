import { type Attachment, type ReplyParts, reply, type ToolContext, ToolFailure } from "@x/codeact";
import type { Tool } from "ai";

export type ModelOutput = Awaited<ReturnType<NonNullable<Tool["toModelOutput"]>>>;
type ContentPart = Extract<ModelOutput, { type: "content" }>["value"][number];

/** A streaming tool's result is the last value that it yields. Each one counts as progress. */
export async function finalOutput(returned: unknown, context: ToolContext): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(returned))) return returned;
  let last: unknown;
  let progress = 0;
  for await (last of returned as AsyncIterable<unknown>) {
    context.signal.throwIfAborted();
    context.progress({ progress: ++progress });
  }
  return last;
}

/** What the model would have been shown, as a program's reply. */
export function replyFrom(output: ModelOutput): ReplyParts {
  switch (output.type) {
    case "text":
      return reply({ data: output.value, text: output.value });
    case "json":
      return reply({ data: output.value });
    case "content": {
      const parts = output.value.map(contentOf);
      const text = parts.filter((part) => typeof part === "string").join("\n");
      return reply({ data: text, text, attachments: parts.filter((part) => typeof part !== "string") });
    }
    case "error-text":
      throw new ToolFailure(output.value);
    case "error-json":
      throw new ToolFailure(JSON.stringify(output.value));
    case "execution-denied":
      throw new ToolFailure(output.reason ?? "The tool denied the call.");
  }
}

/** Bytes become an attachment. A link is never fetched: the program gets it as text. */
function contentOf(part: ContentPart): string | Attachment {
  if (part.type === "text") return part.text;
  if ("url" in part) return part.url;
  if (!("data" in part)) return `[${part.type} content, which only the provider can read]`;
  const file = typeof part.data === "string" ? ({ type: "data", data: part.data } as const) : part.data;
  if (file.type === "text") return file.text;
  if (file.type === "url") return String(file.url);
  if (file.type === "reference") return "[a file that only the provider can read]";
  const data = typeof file.data === "string" ? file.data : new Uint8Array(file.data);
  return { mimeType: part.mediaType, data, name: "filename" in part ? part.filename : undefined };
}
