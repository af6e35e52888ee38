import type { ErrorInfo } from "@x/protocol";

/** Levels of the syntax tree. Parsers and engines recurse, and all of ours have stack for this many. */
export const MAX_NESTING = 500;

export const TOO_DEEP: ErrorInfo = {
  kind: "limit",
  message:
    `The program nests too deeply (the limit is ${MAX_NESTING} levels, and each link of a chain is one). ` +
    "Use variables and loops, and pass data through `input`.",
};
