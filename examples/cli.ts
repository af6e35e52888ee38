import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeact } from "./demo/command.ts";
import { officialServer } from "./demo/official-server.ts";

// A script that drives the command: --json for the data, and the exit code for the status.
const folder = mkdtempSync(join(tmpdir(), "codeact-example-"));
const env = { CODEACT_CONFIG: join(folder, "codeact.json"), CODEACT_JOURNAL: join(folder, "journal.db") };
writeFileSync(env.CODEACT_CONFIG, JSON.stringify({ mcpServers: { files: officialServer("filesystem", folder) } }));
writeFileSync(join(folder, "save.ts"), 'await tools.files__write_file({ path: "note.txt", content: input })');

const { status, stdout } = codeact(["run", join(folder, "save.ts"), "--input", '"hello"', "--json"], env);
const { runId, pending } = JSON.parse(stdout);
console.log(status, pending[0].tool); // 3 files__write_file

codeact(["deny", pending[0].actionId, "--reason", "not today"], env);
console.log(codeact(["resume", runId], env).stdout);
rmSync(folder, { recursive: true });
