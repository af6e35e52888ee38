import { mkdirSync, mkdtempSync, readFileSync, rmSync, type Stats, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { ignoreLocally, mayBeCommitted } from "./git.ts";
import type { Plan } from "./plan.ts";

/** Carries out a plan, and gives the folder that holds each file as it was. */
export function apply({ file, edits }: Plan, read: (path: string) => string | undefined, stateFolder: string): string {
  const firsts = edits.filter((edit) => edits.find(({ path }) => path === edit.path) === edit);
  const changed = firsts.find(({ path, before }) => read(path) !== before);
  if (changed) throw new Error(`${changed.path} has just been changed by something else. Run the command again.`);

  const existing = firsts.filter(({ before }) => before !== undefined).map(({ path }) => path);
  const backup = backUp(existing, join(stateFolder, "backups"));
  const stats = new Map(existing.map((path) => [path, statSync(path)]));
  // The plan writes a server's new home before it empties the old one, so stopping half way loses nothing.
  for (const { path, after, takesFrom = path } of edits) {
    if (after === undefined) rmSync(path);
    else {
      const source = stats.get(takesFrom) as Stats;
      const { mode, uid, gid } = stats.get(path) ?? source;
      // Secrets that git was told to ignore must not turn up in a file that it would add.
      if (!stats.has(path) && !mayBeCommitted(file.path) && mayBeCommitted(path)) ignoreLocally(path);
      // A secret becomes readable to nobody new.
      writeFileAtomic.sync(path, after, { mode: mode & (source.mode | 0o700) & 0o777, chown: { uid, gid } });
    }
  }
  return backup;
}

/** Backups hold secrets, so they are kept owner-only and away from any repository. */
function backUp(paths: readonly string[], parent: string): string {
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(parent, `${new Date().toISOString().slice(0, 19).replaceAll(":", "")}-`));
  for (const [index, path] of paths.entries()) {
    const isTaken = paths.slice(0, index).some((other) => basename(other) === basename(path));
    const name = isTaken ? `${index}-${basename(path)}` : basename(path);
    writeFileSync(join(folder, name), readFileSync(path), { mode: 0o600, flush: true });
  }
  return folder;
}
