const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Calls `stop` on the first signal to end, and leaves a second one to kill the process. The result stops listening. */
export function onStopSignal(stop: () => void): () => void {
  const release = (): void => {
    for (const signal of SIGNALS) process.off(signal, listener);
  };
  const listener = (): void => {
    release();
    stop();
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  return release;
}
