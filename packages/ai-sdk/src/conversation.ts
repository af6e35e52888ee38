import { hash } from "node:crypto";
import { type CodeAct, CodeActError, isCodeActError, type ResumeOptions, type RunResult } from "@x/codeact";
import { canonicalJson } from "@x/protocol";
import type { ModelMessage } from "ai";
import type { ModelOutput } from "./nested-reply.ts";
import { modelOutput, type RunOutput, refusal, runOutput } from "./run-output.ts";

export interface ExecuteInput {
  code: string;
  input?: unknown;
  repairs?: string;
}

/** Names the runs of one subject's conversation, and keeps its messages from reaching any other's. */
export class Conversation {
  readonly #codeact: CodeAct;
  readonly #prefix: string;

  constructor(codeact: CodeAct, conversationId: string) {
    if (typeof conversationId !== "string" || conversationId === "") {
      throw new TypeError(
        "`conversationId` is required: it tells a redelivered tool call from another conversation's.",
      );
    }
    this.#codeact = codeact;
    this.#prefix = `ai_${digest([codeact.subject, conversationId], 16)}`;
  }

  /**
   * The same whenever this call is delivered. Some providers number calls afresh in each turn, so the id is qualified by
   * how many calls with it were answered `before`. Nothing else of the messages counts, as hosts rewrite them freely.
   */
  runIdFor(toolCallId: string, { code, input, repairs }: ExecuteInput, before: readonly ModelMessage[]): string {
    const answered = before
      .flatMap((message) => (message.role === "tool" ? message.content : []))
      .filter((part) => part.type === "tool-result" && part.toolCallId === toolCallId);
    return this.#prefix + digest([toolCallId, answered.length, code, { input }, repairs || undefined], 20);
  }

  /** Gives back the id of one of its runs. */
  own(runId: string): string {
    if (this.#has(runId)) return runId;
    const shown = JSON.stringify(String(runId).slice(0, 100));
    throw new CodeActError({ kind: "invalid_input", message: `There is no run ${shown} in this conversation.` });
  }

  resume(runId: string, options: ResumeOptions): Promise<RunOutput> {
    return outputOf(runId, () => this.#codeact.resume(this.own(runId), options));
  }

  /** `undefined` if it has no such run, or the run was pruned. Any other refusal is the host's trouble, and is thrown. */
  async resumeIfStored(runId: string, options: ResumeOptions): Promise<RunOutput | undefined> {
    const output = await this.resume(runId, options);
    if (output.status !== "refused") return output;
    try {
      await this.#codeact.inspect(this.own(runId));
    } catch (error) {
      if (isCodeActError(error)) return undefined;
      throw error;
    }
    throw new CodeActError({ kind: "blocked", message: output.text });
  }

  /** The output may have come back from a client, so its images are looked for in this conversation only. */
  forModel(output: RunOutput): Promise<ModelOutput> {
    return modelOutput(output, async (id) => (this.#has(id) ? this.#codeact.artifact(id) : undefined));
  }

  /** An artifact's id begins with its run's. */
  #has(id: string): boolean {
    return String(id).startsWith(this.#prefix);
  }
}

/** A refusal is the model's to read and act on. Any other trouble is the host's too, so it is still thrown. */
export async function outputOf(runId: string, attempt: () => Promise<RunResult>): Promise<RunOutput> {
  try {
    return runOutput(await attempt());
  } catch (cause) {
    if (isCodeActError(cause)) return refusal(cause.message);
    if ((cause as Error)?.name !== "JournalError") throw cause;
    const advice = `Run ${runId} may have made writes. Do not send the program again: resume the run.`;
    throw new Error(`${(cause as Error).message} ${advice}`, { cause });
  }
}

/** Stores such as `jsonb` reorder keys, which must not make a call look new. */
function digest(value: unknown, length: number): string {
  return hash("sha256", canonicalJson(value)).slice(0, length);
}
