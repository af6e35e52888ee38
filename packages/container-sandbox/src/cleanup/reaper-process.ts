/** The reaper. The kernel closes its input when the host dies, even by SIGKILL. */
import { createInterface } from "node:readline";
import type { ReaperNotice } from "./reaper.ts";
import { type Leftovers, removeContainer, removeFolder } from "./removal.ts";

const watched = new Map<string, Leftovers>();

// A service manager sends this to the host and the reaper together. The reaper ends by itself once its work is done.
process.on("SIGTERM", () => {});

createInterface({ input: process.stdin })
  .on("line", (line) => {
    try {
      const { name, leftovers } = JSON.parse(line) as ReaperNotice;
      if (leftovers) watched.set(name, leftovers);
      else watched.delete(name);
    } catch {
      // The host died in the middle of this line.
    }
  })
  .on("close", () => {
    for (const leftovers of watched.values()) void reap(leftovers);
  });

async function reap(leftovers: Leftovers): Promise<void> {
  // First, so that a container that is still to be created has nothing to mount, and never starts.
  await removeFolder(leftovers);
  const { clientPid } = leftovers;
  await removeContainer(leftovers, {
    isRunning: () => signalClient(clientPid, 0),
    abandon: () => signalClient(clientPid, "SIGKILL"),
    // Whatever killed the host may have killed the client too.
    progress: async () => "interrupted",
  });
}

function signalClient(pid: number | undefined, signal: 0 | "SIGKILL"): boolean {
  try {
    return pid !== undefined && process.kill(pid, signal);
  } catch {
    return false;
  }
}
