import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { loadConfig, openGateway } from "../src/index.ts";

export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "codeact-mcp-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function mock(env = {}, settings = {}) {
  return { command: process.execPath, args: [join(import.meta.dirname, "mock-server.ts")], env, ...settings };
}

/** A gateway whose mock servers note what they really do in one ledger. By default its policy allows everything. */
export async function gatewayOf(servers, settings = {}, { folder = tempFolder(), journal = ":memory:" } = {}) {
  const LEDGER = join(folder, "ledger");
  const entries = Object.entries(servers).map(([name, entry]) => [
    name,
    entry.env ? { ...entry, env: { LEDGER, ...entry.env } } : entry,
  ]);
  const config = loadConfig(
    { mcpServers: Object.fromEntries(entries), policy: { allow: ["*"] }, ...settings },
    { workspace: folder },
  );
  const warnings = [];
  const gateway = await openGateway(config, { journal, warn: (message) => warnings.push(message) });
  onTestFinished(() => gateway.close());
  return {
    gateway,
    warnings,
    folder,
    run: (code, options) => gateway.run(code, options),
    ledger: () => readFileSync(LEDGER, { encoding: "utf8", flag: "a+" }).split("\n").filter(Boolean),
    async approveAndResume({ runId, pending }) {
      for (const { actionId } of pending) await gateway.codeact.approve(actionId);
      return gateway.resume(runId);
    },
  };
}

export function isAlive(pid) {
  try {
    // A zombie has exited, and only waits for a parent that a container may lack.
    return (
      process.kill(pid, 0) && !(process.platform === "linux" && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")))
    );
  } catch {
    return false;
  }
}
