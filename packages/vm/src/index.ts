export type { ErrorInfo, Handler, Limits, OutputItem, OutputValidator, Request, Result } from "@x/protocol";
export { CodeActError, MAX_CONCURRENT_TOOL_CALLS, MAX_HOST_RESPONSE_BYTES, MAX_SCRIPT_BYTES } from "@x/protocol";
export type { ExecuteOptions } from "./execute.ts";
export { defaultSandbox, execute } from "./execute.ts";
export { limitToolCalls } from "./limiter.ts";
export type { QuickJsSandboxOptions } from "./quickjs-sandbox.ts";
export { QuickJsSandbox } from "./quickjs-sandbox.ts";
