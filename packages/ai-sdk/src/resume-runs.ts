import { type CodeAct, RESUME_TOOL_NAME, type ResumeOptions } from "@x/codeact";
import { refuseUnknownOptions } from "@x/protocol";
import type { ModelMessage, ToolResultPart } from "ai";
import { Conversation, type ExecuteInput } from "./conversation.ts";
import { isCodeActCall, latestPending } from "./pending-actions.ts";
import type { PendingAction, RunOutput } from "./run-output.ts";

export interface ResumeRunsOptions extends ResumeOptions {
  /** The one that `codeActTools` was given. */
  conversationId: string;
}

export interface ResumedRuns {
  /** To send to the model next, once nothing is `pending`. */
  messages: ModelMessage[];
  pending: PendingAction[];
  /** The new output of each call, for a host that stores UI messages. */
  results: { toolCallId: string; output: RunOutput }[];
}

const OPTIONS: Record<keyof ResumeRunsOptions, true> = { conversationId: true, signal: true, onEvent: true };

/**
 * Resumes the runs whose results end these messages, and gives the messages with those results brought up to date, so
 * the model reads one answer to each call. It takes no decision from the messages, and starts no run.
 */
export async function resumeRuns(
  codeact: CodeAct,
  messages: readonly ModelMessage[],
  options: ResumeRunsOptions,
): Promise<ResumedRuns> {
  const conversation = new Conversation(codeact, options?.conversationId);
  refuseUnknownOptions<ResumeRunsOptions>(options, OPTIONS);
  const { signal, onEvent } = options;
  const answersFrom = messages.findLastIndex(({ role }) => role !== "tool") + 1;
  const before = messages.slice(0, answersFrom);
  const results: ResumedRuns["results"] = [];

  const refresh = async (part: ToolResultPart): Promise<ToolResultPart> => {
    const runId = runIdAnswered(conversation, part, before);
    if (runId === undefined) return part;
    const output = await conversation.resumeIfStored(runId, { signal, onEvent });
    if (!output) return part;
    results.push({ toolCallId: part.toolCallId, output });
    return { ...part, output: await conversation.forModel(output) };
  };
  const answers = await Promise.all(
    messages.slice(answersFrom).map(async (message) => {
      if (message.role !== "tool") return message;
      const content = message.content.map((part) =>
        part.type === "tool-result" && isCodeActCall(part) ? refresh(part) : part,
      );
      return { ...message, content: await Promise.all(content) };
    }),
  );
  return { messages: [...before, ...answers], pending: latestPending(results.map(({ output }) => output)), results };
}

function runIdAnswered(
  conversation: Conversation,
  { toolCallId, toolName }: ToolResultPart,
  before: ModelMessage[],
): string | undefined {
  const call = before
    .flatMap((message) => (message.role === "assistant" && typeof message.content !== "string" ? message.content : []))
    .filter((part) => part.type === "tool-call")
    .findLast((part) => part.toolCallId === toolCallId);
  if (!call?.input) return undefined;
  if (toolName === RESUME_TOOL_NAME) return (call.input as { runId?: string }).runId;
  return conversation.runIdFor(toolCallId, call.input as ExecuteInput, before);
}
