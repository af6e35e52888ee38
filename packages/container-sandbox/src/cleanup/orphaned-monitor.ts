import { readdir, readFile } from "node:fs/promises";

/**
 * A Podman client that is killed while it creates a container can leave the container's monitor, conmon, and a process
 * waiting to start. Podman has no record of them, so `rm` misses both. The monitor passes this signal on and exits.
 */
export async function stopOrphanedMonitor(name: string): Promise<void> {
  // Without /proc, Podman runs in a virtual machine, where its service finishes what it starts.
  const entries = await readdir("/proc").catch(() => []);
  for (const pid of entries.filter((entry) => /^\d+$/.test(entry))) {
    try {
      const [program, ...args] = (await readFile(`/proc/${pid}/cmdline`, "utf8")).split("\0");
      if (program?.endsWith("conmon") && args.includes(name)) process.kill(Number(pid), "SIGTERM");
    } catch {
      // The process has ended meanwhile.
    }
  }
}
