import { rm } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";
import { engineSucceeds } from "../engine-command.ts";
import type { ContainerRuntime } from "../options.ts";

/** What one run may leave behind. It is plain data, which the reaper gets too. */
export interface Leftovers {
  runtime: ContainerRuntime;
  name: string;
  folder: string;
  /** Chooses the daemon. */
  env: NodeJS.ProcessEnv;
  clientPid?: number;
}

/** The client that was asked to create the container. */
export interface Creator {
  isRunning(): boolean;
  abandon(): void;
  /** Whether it may have been killed while a daemon was creating the container for it. */
  mayHaveLeftARequest(): Promise<boolean>;
}

const CLIENT_PATIENCE_MS = 20_000;
const RETRY_PAUSES_MS = [100, 400, 1_000];
const LATE_PAUSES_MS = [500, 1_500, 4_000];

/**
 * Removes a container in any state, including one that does not exist yet. The client is left to end by itself: killing
 * it would not stop the container, and only its end tells that none can still appear.
 */
export async function removeContainer({ runtime, name, env }: Leftovers, creator: Creator): Promise<void> {
  const args = ["rm", "--force", "--volumes", ...(runtime === "podman" ? ["--ignore"] : []), name];
  const remove = (): Promise<boolean> => engineSucceeds(runtime, args, env);

  const deadline = performance.now() + CLIENT_PATIENCE_MS;
  for (let pauseMs = 25; creator.isRunning() && performance.now() < deadline; pauseMs = Math.min(2 * pauseMs, 1_000)) {
    await remove();
    await delay(pauseMs);
  }
  if (creator.isRunning()) creator.abandon();

  // This fails while the engine's own removal is under way, or its daemon is down. A daemon honours `--rm` on restart.
  for (const pauseMs of RETRY_PAUSES_MS) {
    if (await remove()) break;
    await delay(pauseMs);
  }
  for (const pauseMs of (await creator.mayHaveLeftARequest()) ? LATE_PAUSES_MS : []) {
    await delay(pauseMs);
    await remove();
  }
}

/** Never rejects: the run has its result by now, and nobody is left to tell. */
export function removeFolder({ folder }: Leftovers): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}
