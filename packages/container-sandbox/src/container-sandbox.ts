import type { ProgramExecution, ProgramHost, ProgramSandbox, ProgramSpec } from "@x/protocol";
import { GUEST_RUNTIME_VERSION, Session } from "@x/protocol/engine";
import pLimit, { type LimitFunction } from "p-limit";
import { Reaper } from "./cleanup/reaper.ts";
import { ContainerRun } from "./container-run.ts";
import { ambientAccessOf, descriptionOf } from "./describe.ts";
import { type ContainerOptions, type ResolvedOptions, resolveOptions } from "./options.ts";

/** Runs each program under Node in a container of its own. Nothing is started, or checked, before the first run. */
export class ContainerProgramSandbox implements ProgramSandbox {
  /** The same for both engines, so a run that paused under one can resume under the other. */
  readonly kind = "container";
  readonly runtimeVersion: number = GUEST_RUNTIME_VERSION;
  readonly modules = true;
  readonly description: string;
  /** `network`, and `mount:` with the source of each writable mount. */
  readonly ambientAccess: readonly string[];
  readonly #options: ResolvedOptions;
  readonly #limit: LimitFunction;
  readonly #reaper = new Reaper();
  /** Each run that is queued, running or being removed, with the promise of its removal. */
  readonly #runs = new Map<ContainerRun, Promise<unknown>>();

  constructor(options: ContainerOptions) {
    this.#options = resolveOptions(options);
    this.#limit = pLimit(this.#options.maxContainers);
    this.description = descriptionOf(this.#options);
    this.ambientAccess = ambientAccessOf(this.#options);
  }

  start(spec: ProgramSpec, host: ProgramHost): ProgramExecution {
    return new Session(spec, host, (session) => new ContainerRun(session, this.#options, this.#enqueue));
  }

  /** Ends the runs in progress as `unavailable`, and waits until their containers are gone. A later run still works. */
  async close(): Promise<void> {
    // A run that was started in this same tick is not queued yet.
    await undefined;
    for (const { session } of this.#runs.keys()) {
      session.fail({ kind: "unavailable", message: "The sandbox was closed during the run." });
    }
    await Promise.all(this.#runs.values());
    await this.#reaper.retire();
  }

  readonly #enqueue = (run: ContainerRun): void => {
    const removal = this.#limit(() => run.execute(this.#reaper)).finally(() => this.#runs.delete(run));
    this.#runs.set(run, removal);
  };
}
