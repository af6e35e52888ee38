import type { ErrorInfo } from "@x/protocol";

/** The error for a worker or an instance that could not start. */
export function unavailable({ message }: Error): ErrorInfo {
  const advice = /memory/i.test(message)
    ? " Each instance reserves up to 8 GiB of address space, little of which is used: raise `ulimit -v`, or lower maxActiveRuns."
    : "";
  return { kind: "unavailable", message: `The QuickJS sandbox could not start (${message}).${advice}` };
}
