import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let stopGently: (() => void) | undefined;

/**
 * Servers have process groups of their own, which a terminal's Ctrl-C does not reach. They are killed when this process
 * exits, and to die of a signal is not to exit.
 */
export function exitOnSignals(): void {
  for (const signal of SIGNALS) if (!process.listeners(signal).includes(onSignal)) process.on(signal, onSignal);
}

/** Has the next signal call `stop` instead of ending the process. The result takes that back. */
export function onStopSignal(stop: () => void): () => void {
  stopGently = stop;
  return () => {
    stopGently = undefined;
  };
}

function onSignal(signal: NodeJS.Signals): void {
  const stop = stopGently ?? (() => process.exit(128 + constants.signals[signal]));
  stopGently = undefined;
  stop();
}
