import { runInNewContext } from "node:vm";
import type { ErrorInfo, Json } from "@x/protocol";
import { execute } from "@x/vm";
import { originalPosition, type PreparedProgram, type PrepareOptions, prepareProgram } from "../src/index.ts";
import { lookup } from "./host.ts";

export type Answer = (name: string, input: Json) => unknown;

export interface Outcome {
  value?: unknown;
  error?: ErrorInfo;
  outputs: unknown[];
  calls: { name: string; input: Json }[];
}

function envelope(data: unknown): object {
  return { data, text: typeof data === "string" ? data : JSON.stringify(data), attachments: [], truncated: false };
}

/** The mapping goes through JSON, as it does in a journal. */
function located(error: ErrorInfo, { mapping }: PreparedProgram): ErrorInfo {
  if (error.line === undefined) return error;
  const stored = mapping && JSON.parse(JSON.stringify(mapping));
  return { ...error, ...originalPosition(stored, { line: error.line, column: error.column ?? 1 }) };
}

/** Prepares a program and runs it in QuickJS. */
export async function run(
  code: string,
  answer: Answer = () => null,
  options: PrepareOptions = lookup(),
  input?: Json,
): Promise<Outcome> {
  const calls: Outcome["calls"] = [];
  const prepared = prepareProgram(code, options);
  if (prepared.error) return { error: prepared.error, outputs: [], calls };
  const { value, error, outputs } = await execute(
    prepared.source,
    async (request) => {
      if (request.operation !== "tool.call") return answer(request.operation, request as Json);
      if (!options.hasTool(request.name)) throw { toJSON: () => options.unknownTool(request.name) };
      calls.push({ name: request.name, input: request.input });
      return envelope(await answer(request.name, request.input));
    },
    { input },
  );
  const values = outputs.map((each) => (each.type === "json" ? each.value : each));
  return { value, error: error && located(error, prepared), outputs: values, calls };
}

/** The error that V8, the engine of the container sandbox, gives for a program. */
export async function errorInV8(code: string, answer: Answer): Promise<ErrorInfo> {
  const prepared = prepareProgram(code, lookup());
  if (prepared.error) return prepared.error;
  const tools = new Proxy({}, { get: (_, name: string) => async (input: Json) => envelope(answer(name, input)) });
  try {
    await runInNewContext(
      `(async () => {\n${prepared.source}\n})()`,
      { tools, catalog: {} },
      { filename: "program", lineOffset: -1 },
    );
  } catch (thrown) {
    const { name, message, stack } = thrown as Error;
    const [, line, column] = /program:(\d+):(\d+)/.exec(stack ?? "") ?? [];
    return located(
      { kind: "runtime", message: `${name}: ${message}`, line: Number(line), column: Number(column) },
      prepared,
    );
  }
  throw new Error("The program did not fail.");
}
