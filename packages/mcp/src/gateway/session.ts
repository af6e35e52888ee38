import { randomUUID } from "node:crypto";
import type { Root } from "@modelcontextprotocol/server";
import type { RunResult } from "@x/codeact";

const MAX_UNHEARD = 20;

/** What the gateway remembers of one client. */
export class Session {
  readonly id: string = randomUUID();
  /** False for stateless HTTP, where all clients share one and nothing says when a client has left. */
  readonly lasts: boolean;
  /** The approvals for the rest of the session, each with the action that it was given on. */
  readonly grants: Map<string, string> = new Map();
  roots: Root[] = [];
  /** Resolves when the servers have the client's roots. Absent when the client must be asked. */
  rootsKnown: Promise<void> | undefined;
  /** Runs whose result never reached the model, by their program and input. */
  readonly #unheard = new Map<string, RunResult>();
  readonly #told = new WeakSet<RunResult>();

  constructor(lasts: boolean) {
    this.lasts = lasts;
  }

  /** A model that gets a timeout sends its program again, and would repeat the writes that it was never told of. */
  remember(submission: string, result: RunResult): void {
    this.#unheard.set(submission, result);
    for (const old of [...this.#unheard.keys()].slice(0, -MAX_UNHEARD)) this.#unheard.delete(old);
  }

  /** Gives the unheard run of a submission, and forgets it. */
  recall(identify: () => string): RunResult | undefined {
    if (this.#unheard.size === 0) return undefined;
    const submission = identify();
    const result = this.#unheard.get(submission);
    this.#unheard.delete(submission);
    return result;
  }

  heard(runId: string): void {
    for (const [submission, result] of this.#unheard) if (result.runId === runId) this.#unheard.delete(submission);
  }

  /** The unheard runs that changed something, each given once. */
  news(): RunResult[] {
    const news = [...this.#unheard.values()].filter((result) => !this.#told.has(result) && wrote(result));
    for (const result of news) this.#told.add(result);
    return news;
  }
}

export function wrote({ actions }: RunResult): boolean {
  return actions.some(
    ({ effect, startedAt, reusedFrom }) => effect === "write" && (startedAt !== undefined || reusedFrom),
  );
}
