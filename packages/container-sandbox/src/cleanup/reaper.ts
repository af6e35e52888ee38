import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import type { Leftovers } from "./removal.ts";

/** `reaper-process.ts`, bundled at build time. */
declare const BUNDLED_REAPER: string;

/** A sandbox that is dropped without `close` keeps its reaper no longer than this. */
const IDLE_MS = 30_000;

/** One line of the reaper's input. Without `leftovers`, the host has removed them itself. */
export interface ReaperNotice {
  name: string;
  leftovers?: Leftovers;
}

/** A process that outlives the host, however that dies, and then removes whatever the host had not. */
export class Reaper {
  readonly #watched = new Map<string, Leftovers>();
  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;

  watch(leftovers: Leftovers): void {
    clearTimeout(this.#idle);
    this.#watched.set(leftovers.name, leftovers);
    if (this.#child) this.#tell({ name: leftovers.name, leftovers });
    else this.#spawn();
  }

  forget(name: string): void {
    this.#watched.delete(name);
    this.#tell({ name });
    if (this.#watched.size === 0) this.#idle = setTimeout(() => this.retire(), IDLE_MS).unref();
  }

  /** Ends the process, unless it has something to watch. */
  async retire(): Promise<void> {
    const child = this.#child;
    if (!child || this.#watched.size > 0) return;
    clearTimeout(this.#idle);
    this.#child = undefined;
    child.ref();
    await new Promise((resolve) => child.on("close", resolve).stdin?.end());
  }

  #spawn(): void {
    const child = spawn(process.execPath, ["--input-type=commonjs", "--eval", BUNDLED_REAPER], {
      stdio: ["pipe", "ignore", "ignore"],
      // The host's preloads have no business here, and under Electron `execPath` is the application.
      env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
      // Out of reach of a signal to the host's process group.
      detached: true,
      windowsHide: true,
    });
    const onGone = (_codeOrError: unknown, signal?: string | null): void => {
      if (this.#child !== child) return;
      this.#child = undefined;
      // One that was killed is replaced at once. One that cannot start would fail again, so the next run tries.
      if (signal && this.#watched.size > 0) this.#spawn();
    };
    child.on("error", onGone).on("exit", onGone).unref();
    (child.stdin as Socket).on("error", () => {}).unref();
    this.#child = child;
    for (const [name, leftovers] of this.#watched) this.#tell({ name, leftovers });
  }

  #tell(notice: ReaperNotice): void {
    this.#child?.stdin?.write(`${JSON.stringify(notice)}\n`);
  }
}
