/** A host for a test to kill. It says when its program has started, and echoes its input. */
import { ContainerProgramSandbox } from "@x/container-sandbox";
import { resolveLimits, runProgram } from "@x/protocol";

process.stdin.pipe(process.stdout);

const [options, code] = process.argv.slice(2);
const sandbox = new ContainerProgramSandbox(JSON.parse(options));
// Without a limit this high, the kernel would end a spinning program for us.
await runProgram(sandbox, code, () => console.log("started"), { limits: resolveLimits({ cpuMs: 600_000 }) });
