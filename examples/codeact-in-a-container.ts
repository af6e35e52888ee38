import { ContainerProgramSandbox, createCodeAct, probeContainerRuntime } from "@x/codeact";

const image = process.env.CODEACT_TEST_IMAGE ?? "node:24-alpine";
const runtime = await probeContainerRuntime({ image });
if (!runtime) {
  console.log(`Nothing was run: neither Podman nor Docker answers and has ${image}. Try \`docker pull ${image}\`.`);
  process.exit(0);
}

const sandbox = new ContainerProgramSandbox({ runtime, image });
const codeact = await createCodeAct({
  journal: ":memory:",
  sandbox,
  tools: [
    {
      name: "get_report",
      description: "The text of this month's report.",
      inputSchema: { type: "object" },
      effect: "read",
      execute: () => "All systems normal. ".repeat(500),
    },
  ],
});

const result = await codeact.run(`
  const { gzipSync } = await import("node:zlib");
  const { text } = await tools.get_report({});
  return { bytes: text.length, gzipped: gzipSync(text).length };
`);
console.log(result.text);

await codeact.close();
await sandbox.close();

if (result.status !== "completed") process.exitCode = 1;
