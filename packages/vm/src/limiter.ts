import { type Handler, MAX_CONCURRENT_TOOL_CALLS } from "@x/protocol";
import pLimit, { type LimitFunction } from "p-limit";

/**
 * Wraps a handler so that at most `max` tool calls are in it at once. Further calls start in order, and one whose
 * signal aborts while it waits never starts. Catalog requests pass straight through.
 */
export function limitToolCalls(handler: Handler, max: number = MAX_CONCURRENT_TOOL_CALLS): Handler {
  let limit: LimitFunction | undefined;
  return (request, context) => {
    if (request.operation !== "tool.call") return handler(request, context);
    limit ??= pLimit(max);
    return limit(() => {
      context.signal.throwIfAborted();
      return handler(request, context);
    });
  };
}
