import { readFileSync } from "node:fs";

/** V8 ends the whole process if it has no address space for a new thread or for its heap, so this much stays free. */
const RESERVE_BYTES = 2 ** 30;

let limitBytes: number | undefined;

/** How much more `ulimit -v` lets this process reserve. Only Linux enforces it. */
export function freeAddressSpaceBytes(): number {
  limitBytes ??= figure("limits", /^Max address space +(\d+)/m) ?? Number.POSITIVE_INFINITY;
  if (limitBytes === Number.POSITIVE_INFINITY) return limitBytes;
  return limitBytes - 1024 * (figure("status", /^VmSize:\s+(\d+)/m) ?? 0);
}

export function requireAddressSpace(): void {
  if (freeAddressSpaceBytes() < RESERVE_BYTES) throw new RangeError("too little virtual memory is left");
}

function figure(file: string, pattern: RegExp): number | undefined {
  try {
    return Number(pattern.exec(readFileSync(`/proc/self/${file}`, "latin1"))?.[1]) || undefined;
  } catch {
    return undefined;
  }
}
