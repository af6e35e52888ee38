/** What a set of options lets a program do: for the authority, the bootstrap and the model. */
import { posix } from "node:path";
import type { ResolvedOptions } from "./options.ts";

export function ambientAccessOf({ network, mounts }: ResolvedOptions): string[] {
  const written = mounts.filter((mount) => mount.writable).map((mount) => `mount:${mount.source}`);
  return network ? ["network", ...written] : written;
}

export function writableTargets({ mounts, scratchBytes }: ResolvedOptions): string[] {
  const targets = mounts.filter((mount) => mount.writable).map((mount) => posix.resolve(mount.target));
  return scratchBytes ? [...targets, "/tmp"] : targets;
}

export function descriptionOf(options: ResolvedOptions): string {
  const readable = options.mounts.filter((mount) => !mount.writable).map((mount) => mount.target);
  const writable = writableTargets(options);
  const facts = [
    options.network ? "There is network access" : "There is no network",
    ...(readable.length > 0 ? [`you can read ${readable.join(", ")}`] : []),
    writable.length > 0 ? `you can write only in ${writable.join(", ")}` : "files are read-only",
  ];
  return `Programs run in Node: \`await import()\` loads its built-ins and installed packages. ${facts.join("; ")}.`;
}
