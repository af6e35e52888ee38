import { type ToolContext, ToolFailure } from "@x/codeact";
import pLimit, { type LimitFunction } from "p-limit";
import { unlessAborted } from "../abort.ts";
import type { Connection } from "./connection.ts";
import type { Upstream } from "./upstream.ts";

type Release = () => void;

/** Takes the next place in a queue. The turn is over when it is released, or if `signal` aborts before it comes. */
function wait(queue: LimitFunction, signal: AbortSignal): Promise<Release> {
  return new Promise((granted, refused) => {
    const leave = (): void => refused(signal.reason);
    signal.throwIfAborted();
    signal.addEventListener("abort", leave);
    void queue(() => {
      signal.removeEventListener("abort", leave);
      return signal.aborted ? undefined : new Promise<void>(granted);
    });
  });
}

interface Use {
  connection: Connection;
  runId: string;
  /** When a different run last used the server. */
  otherUsedAt: number;
  usedAt: number;
}

/** One run, from its first call to a stateful server until it pauses or ends. */
interface Stay {
  admitted: Promise<unknown>;
  calls: Map<Upstream, LimitFunction>;
  used: Set<Upstream>;
}

/**
 * Lets one run at a time use the stateful servers, one call at a time on each. They share one turn, because two runs
 * that each held one server could wait for each other for ever.
 */
export class Turns {
  readonly #runs = pLimit(1);
  readonly #stays = new WeakMap<AbortSignal, Stay>();
  readonly #lastUse = new WeakMap<Upstream, Use>();

  /** Waits until the call may go, and throws if the server is no longer as the run left it. */
  async take(server: Upstream, context: ToolContext): Promise<{ connection: Connection; release: Release }> {
    const stay = this.#stayOf(context.runSignal);
    const calls = stay.calls.get(server) ?? pLimit(1);
    stay.calls.set(server, calls);
    const release = await wait(calls, context.signal);
    try {
      await unlessAborted(stay.admitted, context.signal);
      context.signal.throwIfAborted();
      const connection = await server.connect();
      const last = this.#lastUse.get(server);
      const change = changeSince(last, connection, context, stay.used.has(server) || usedEarlier(server, context));
      if (change) {
        const advice =
          "Send a new program that sets its state up again, and not as a repair, which would skip those steps.";
        throw new ToolFailure(`The server "${server.config.name}" keeps state, and ${change}. ${advice}`);
      }
      const use = { connection, runId: context.runId, otherUsedAt: otherUse(last, context), usedAt: Date.now() };
      this.#lastUse.set(server, use);
      stay.used.add(server);
      const done = (): void => {
        use.usedAt = Date.now();
        release();
      };
      return { connection, release: done };
    } catch (error) {
      release();
      throw error;
    }
  }

  #stayOf(runSignal: AbortSignal): Stay {
    let stay = this.#stays.get(runSignal);
    if (!stay) {
      const admitted = wait(this.#runs, runSignal).then((release) =>
        runSignal.aborted ? release() : runSignal.addEventListener("abort", release),
      );
      admitted.catch(() => {});
      stay = { admitted, calls: new Map(), used: new Set() };
      this.#stays.set(runSignal, stay);
    }
    return stay;
  }
}

function usedEarlier({ config }: Upstream, { usedBeforeResume = [], inherits }: ToolContext): boolean {
  return [...usedBeforeResume, ...(inherits?.tools ?? [])].some((tool) => tool.startsWith(`${config.name}__`));
}

function changeSince(
  last: Use | undefined,
  connection: Connection,
  context: ToolContext,
  hasUsed: boolean,
): string | undefined {
  const { runId, inherits, askedAt = Number.POSITIVE_INFINITY } = context;
  const mine = last !== undefined && (last.runId === runId || Boolean(inherits?.runIds.includes(last.runId)));
  // An approver decided on the state of that moment, even if an earlier run had set it up.
  if (hasUsed ? last?.connection !== connection : connection.openedAt > askedAt)
    return "its connection has changed meanwhile";
  return (hasUsed && !mine) || otherUse(last, context) > askedAt ? "another run has used it meanwhile" : undefined;
}

function otherUse(last: Use | undefined, { runId }: ToolContext): number {
  return last?.runId === runId ? last.otherUsedAt : (last?.usedAt ?? 0);
}
