import {
  type CallToolRequestParams,
  type CallToolResult,
  type ClientCapabilities,
  type ElicitRequestFormParams,
  type ElicitResult,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";
import {
  type ActionSummary,
  EXECUTE_TOOL_NAME,
  RESUME_TOOL_NAME,
  type ResumeOptions,
  type RunResult,
} from "@x/codeact";
import { z } from "zod";
import { checked } from "../config/schema.ts";
import { matchesAny } from "../policy/rule.ts";
import { troubles } from "./description.ts";
import { browses, type Gateway } from "./gateway.ts";
import { relayProgress } from "./progress.ts";
import { answer, question } from "./question.ts";
import type { Session } from "./session.ts";
import { directProgram, directResult, missedResult, toolResult } from "./tool-result.ts";

/** The SDK's client gives up after ten, with an error that would not name the run. */
const MAX_ROUNDS = 8;

/** Unknown keys are refused, because a misspelt `repairs` would repeat writes. */
const executeSchema = z.strictObject({
  code: z.string(),
  input: z.unknown().optional(),
  repairs: z.string().nullish(),
});
const resumeSchema = z.strictObject({ runId: z.string() });
/** It is not signed. It grants nothing, as a client that can forge it can answer the question anyway. */
const stateSchema = z.object({ actionId: z.string(), round: z.int() });

export interface Caller {
  session: Session;
  name: string | undefined;
  capabilities: ClientCapabilities | undefined;
  /** Aborts when the result can no longer reach the client. */
  signal: AbortSignal;
  /** Asks during the call. Without it the protocol is the stateless one, where a question ends the call and the client calls again. */
  elicit: ((form: ElicitRequestFormParams) => Promise<ElicitResult>) | undefined;
}

/** One `tools/call`, from its arguments through any approvals to its result. */
export class Call {
  readonly #gateway: Gateway;
  readonly #caller: Caller;
  readonly #params: CallToolRequestParams;
  readonly #context: ServerContext;
  readonly #isDirect: boolean;
  #watch: ResumeOptions = {};
  #code = "";
  /** The run of the same program that this call goes on from. */
  #earlier: string | undefined;

  constructor(gateway: Gateway, caller: Caller, params: CallToolRequestParams, context: ServerContext) {
    this.#gateway = gateway;
    this.#caller = caller;
    this.#params = params;
    this.#context = context;
    this.#isDirect = params.name !== EXECUTE_TOOL_NAME && params.name !== RESUME_TOOL_NAME;
  }

  async answer(): Promise<CallToolResult | InputRequiredResult> {
    const progress = relayProgress(this.#context);
    const { session, signal } = this.#caller;
    this.#watch = { signal, onEvent: progress?.onEvent };
    try {
      return await session.looseRuns.inTurn(signal, () => this.#drive());
    } catch (error) {
      return { content: [{ type: "text", text: (error as Error).message }], isError: true };
    } finally {
      progress?.stop();
    }
  }

  async #drive(): Promise<CallToolResult | InputRequiredResult> {
    const { session, elicit, capabilities, signal } = this.#caller;
    const { requestState, inputResponses } = this.#context.mcpReq;
    const stored = requestState<string>();
    const state = stored ? checked(stateSchema, JSON.parse(stored)) : undefined;
    const notes: string[] = [];
    let asks = Boolean(capabilities?.elicitation && (capabilities.elicitation.form || !capabilities.elicitation.url));
    let result: RunResult;
    if (state) {
      const action = await this.#gateway.codeact.action(state.actionId);
      const response = inputResponse(inputResponses, "approval");
      asks &&=
        response.kind === "elicit" &&
        (await this.#record(action, response as ElicitResult)) &&
        state.round < MAX_ROUNDS;
      result = await this.#resume(action.runId);
      if (state.round >= MAX_ROUNDS && result.status === "paused")
        notes.push(`Or call ${RESUME_TOOL_NAME} now, and your user is asked again.`);
    } else result = await this.#begin();

    while (asks && result.status === "paused" && result.pending[0] && !signal.aborted) {
      const action = result.pending[0];
      const form = await question(this.#gateway, session, action);
      if (!elicit) {
        // The client may never call again.
        await session.looseRuns.unheard(result);
        const next = JSON.stringify({ actionId: action.actionId, round: (state?.round ?? 0) + 1 });
        return inputRequired({ inputRequests: { approval: inputRequired.elicit(form) }, requestState: next });
      }
      // A client that cannot show the form after all still has the command line.
      const response = await elicit(form).catch(() => ({ action: "cancel" as const }));
      if (!(await this.#record(action, response))) break;
      result = await this.#resume(result.runId);
    }

    if (this.#earlier) notes.push(`This was sent before, as run ${this.#earlier}, and nothing has been done twice.`);
    if (signal.aborted) await session.looseRuns.unheard(result);
    else {
      await session.looseRuns.heard(result, this.#earlier);
      notes.push(...session.looseRuns.news().map((missed) => missedResult(this.#gateway, missed)));
    }
    if (result.error?.kind === "unknown_tool" || browses(this.#code))
      notes.push(...troubles(this.#gateway.servers.states));
    return (this.#isDirect ? directResult : toolResult)(this.#gateway, result, notes);
  }

  async #begin(): Promise<RunResult> {
    const { name, arguments: given = {} } = this.#params;
    if (name === RESUME_TOOL_NAME) return this.#resume(checked(resumeSchema, given).runId);
    if (this.#isDirect && !matchesAny(this.#gateway.config.direct, name)) {
      throw new Error(
        `There is no tool ${JSON.stringify(name)} here. Servers' tools are called from a program, through ${EXECUTE_TOOL_NAME}.`,
      );
    }
    const { code, input, repairs } = this.#isDirect
      ? { code: directProgram(name), input: given, repairs: null }
      : checked(executeSchema, given);
    this.#code = code;
    const { session, signal } = this.#caller;
    this.#earlier = await session.looseRuns.find(code, input);
    if (this.#earlier) {
      const result = await this.#resume(this.#earlier);
      // A cancelled run cannot go on, but its repair does the rest.
      if (result.status !== "cancelled" || signal.aborted) return result;
    }
    return this.#gateway.run(
      code,
      { ...this.#watch, input, repairs: this.#earlier ?? (repairs || undefined) },
      session,
    );
  }

  #resume(runId: string): Promise<RunResult> {
    return this.#gateway.resume(runId, this.#watch, this.#caller.session);
  }

  #record(action: ActionSummary, response: ElicitResult): Promise<boolean> {
    return answer(this.#gateway, this.#caller.session, action, response, this.#caller.name);
  }
}
