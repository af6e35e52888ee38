const SLEEPER = new Int32Array(new SharedArrayBuffer(4));
const { wait } = Atomics;

const FIRST_PAUSE_MS = 0.05;
const MAX_PAUSE_MS = 10;

export function sleepSync(ms: number): void {
  wait(SLEEPER, 0, 0, ms);
}

/** Repeats a read or write until it goes through. Node makes a pipe non-blocking as soon as any stream opens it. */
export function blocking(transfer: () => number): number {
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(1.5 * pauseMs, MAX_PAUSE_MS)) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    }
    sleepSync(pauseMs);
  }
}
