import { spawn } from "node:child_process";
import type { ContainerRuntime } from "./options.ts";

/** An engine that has not answered by then is taken to be stuck. */
const TIMEOUT_MS = 20_000;

export function engineSucceeds(runtime: ContainerRuntime, args: string[], env?: NodeJS.ProcessEnv): Promise<boolean> {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    spawn(runtime, args, { env, stdio: "ignore", signal, killSignal: "SIGKILL", windowsHide: true })
      .on("error", () => resolve(false))
      .on("exit", (code) => resolve(code === 0));
  });
}
