import { buildContainerInvocation, ContainerProgramSandbox, probeContainerRuntime } from "@x/container-sandbox";
import { DEFAULT_LIMITS, runProgram } from "@x/protocol";

const image = process.env.CODEACT_TEST_IMAGE ?? "node:24-alpine";
const runtime = await probeContainerRuntime({ image });

const { command, args } = buildContainerInvocation({ runtime: runtime ?? "docker", image }, "/tmp/staged");
console.log(command, args.join(" "));

if (runtime) {
  const sandbox = new ContainerProgramSandbox({ runtime, image });
  const code = `const { createHash } = await import("node:crypto");
    return createHash("sha256").update(await tools.read()).digest("hex")`;
  const result = await runProgram(sandbox, code, () => "some text", { limits: DEFAULT_LIMITS });
  console.log(result.text);
  await sandbox.close();
  if (result.error) process.exitCode = 1;
} else {
  console.log(`Nothing was run: neither Podman nor Docker answers and has ${image}. Try \`docker pull ${image}\`.`);
}
