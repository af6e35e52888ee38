import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(import.meta.resolve("@x/cli/bin"));

/** Runs `codeact` in a new process, and gives its exit code and what it printed. It throws if the command is refused. */
export function codeact(args: string[], env: NodeJS.ProcessEnv = {}): { status: number | null; stdout: string } {
  const options = { encoding: "utf8", env: { ...process.env, ...env } } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  if (status === 2) throw new Error(stderr);
  return { status, stdout };
}
