import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Methods, Settings } from "./machine-main.ts";

export interface Machine {
  process: ChildProcess;
  exited: Promise<unknown>;
  /** Resolves to `undefined` if the process dies first. */
  call(method: keyof Methods, ...args: unknown[]): Promise<unknown>;
}

/** A host in a process of its own, which ends with the test. */
export async function startMachine(settings: Settings): Promise<Machine> {
  const child = fork(join(import.meta.dirname, "machine-main.ts"), [JSON.stringify(settings)], { execArgv: [] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "exit").then(() => undefined);
  await Promise.race([once(child, "message"), exited.then(() => Promise.reject(new Error("A host did not start.")))]);

  const calls: PromiseWithResolvers<unknown>[] = [];
  child.on("message", ({ id, value, error }: { id: number; value: unknown; error?: string }) =>
    error ? calls[id]?.reject(new Error(error)) : calls[id]?.resolve(value),
  );
  return {
    process: child,
    exited,
    call(method, ...args) {
      const answer = Promise.withResolvers<unknown>();
      child.send({ id: calls.push(answer) - 1, method, args }, () => {});
      return Promise.race([answer.promise, exited]);
    },
  };
}

export interface Effect {
  runId: string;
  key: string;
  actionId: string;
  pid: number;
}

export interface Ledger {
  path: string;
  effects(): Effect[];
  /** The runs in whose writes a process sent itself this signal. */
  struck(signal: NodeJS.Signals): string[];
}

/** What really happened, as the tools of every host wrote it down. */
export function newLedger(): Ledger {
  const folder = mkdtempSync(join(tmpdir(), "codeact-ledger-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, "ledger");
  const lines = (file: string): string[] =>
    existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  return {
    path,
    effects: () => lines(path).map((line) => JSON.parse(line)),
    struck: (signal) => lines(`${path}.${signal}`),
  };
}
