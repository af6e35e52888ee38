import {
  type CodeAct,
  EXECUTE_TOOL_NAME,
  type JsonSchema,
  RESUME_INPUT_SCHEMA,
  RESUME_TOOL_NAME,
  type RunOptions,
  type RunResult,
  validateInput,
} from "@x/codeact";
import { refuseUnknownOptions } from "@x/protocol";
import { jsonSchema, type Schema, type Tool } from "ai";
import { Conversation, type ExecuteInput, outputOf } from "./conversation.ts";
import type { RunOutput } from "./run-output.ts";

export interface CodeActToolOptions extends Pick<RunOptions, "metadata" | "limits" | "onEvent"> {
  /** The same in every request of one conversation, and in no other conversation of this subject. */
  conversationId: string;
}

export type CodeActTools = {
  code_execute: Tool<ExecuteInput, RunOutput>;
  code_resume: Tool<{ runId: string }, RunOutput>;
};

const OPTIONS: Record<keyof CodeActToolOptions, true> = {
  conversationId: true,
  metadata: true,
  limits: true,
  onEvent: true,
};

/** The tools through which a model sends a program, and goes on with a paused one. Neither can approve anything. */
export function codeActTools(codeact: CodeAct, options: CodeActToolOptions): CodeActTools {
  const conversation = new Conversation(codeact, options?.conversationId);
  refuseUnknownOptions<CodeActToolOptions>(options, OPTIONS);
  const { metadata, limits, onEvent } = options;
  const { description, inputSchema } = codeact.tool;

  return {
    [EXECUTE_TOOL_NAME]: {
      description,
      inputSchema: checked<ExecuteInput>(inputSchema),
      replay: "safe",
      toModelOutput: ({ output }) => conversation.forModel(output),
      execute(call, { toolCallId, messages, abortSignal: signal }) {
        const runId = conversation.runIdFor(toolCallId, call, messages);
        return outputOf(runId, async () => {
          // Models fill an optional field that they have no use for with an empty string.
          const repairs = call.repairs ? conversation.own(call.repairs) : undefined;
          const deliveredAt = Date.now();
          const result = await codeact.run(call.code, {
            runId,
            input: call.input,
            repairs,
            metadata,
            limits,
            onEvent,
            signal,
          });
          return notingRedelivery(result, deliveredAt);
        });
      },
    },
    [RESUME_TOOL_NAME]: {
      description: `Goes on with a run of ${EXECUTE_TOOL_NAME} that was waiting for the host, and gives its result. It approves nothing.`,
      inputSchema: checked<{ runId: string }>(RESUME_INPUT_SCHEMA),
      replay: "safe",
      toModelOutput: ({ output }) => conversation.forModel(output),
      execute: ({ runId }, { abortSignal: signal }) => conversation.resume(runId, { signal, onEvent }),
    },
  };
}

/** If a host prunes its history and the provider reuses ids, a new call can look redelivered. The model must know. */
function notingRedelivery(result: RunResult, deliveredAt: number): RunResult {
  if (!result.actions.some(({ startedAt = deliveredAt }) => startedAt < deliveredAt)) return result;
  return { ...result, text: `${result.text}\n\nThis call was delivered before. What it had done was not done again.` };
}

function checked<Input>(schema: JsonSchema): Schema<Input> {
  return jsonSchema<Input>(schema, {
    validate(value) {
      try {
        validateInput(schema, value);
        return { success: true, value: value as Input };
      } catch (error) {
        return { success: false, error: error as Error };
      }
    },
  });
}
