import { RUNTIME_DECLARATION } from "@x/declarations";
import type { JsonSchema, ProgramSandbox } from "@x/protocol";

/** What a model needs to know to write a program, apart from the tools. */
export function guestContract(sandbox: ProgramSandbox): string {
  return [
    "Runs JavaScript or TypeScript as the body of an async function. Do a whole task in one program: call tools, loop, " +
      "filter, and return only what you need. You see only what it returns, emits or logs. A reply's payload is `.data`. " +
      sandbox.description,
    RUNTIME_DECLARATION,
    "To find a tool and read its types:",
    'const {tools:[t]}=await catalog.search("list orders");return (await catalog.describe(t.name)).declaration',
  ].join("\n");
}

/** The input of the tool through which a model sends a program. */
export const EXECUTE_INPUT_SCHEMA: JsonSchema & { type: "object" } = {
  type: "object",
  properties: {
    code: { type: "string", description: "The program." },
    input: { description: "Any JSON value, which the program reads as `input`. Pass long text here, unescaped." },
    repairs: {
      type: "string",
      description: "The id of a failed run that this program corrects. Its completed writes are not repeated.",
    },
  },
  required: ["code"],
  additionalProperties: false,
};

/** The input of the tool through which a model goes on with a paused run. */
export const RESUME_INPUT_SCHEMA: JsonSchema & { type: "object" } = {
  type: "object",
  properties: { runId: { type: "string" } },
  required: ["runId"],
  additionalProperties: false,
};
