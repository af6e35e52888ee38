import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { ContainerProgramSandbox, DEFAULT_CONTAINER_IMAGE, probeContainerRuntime } from "@x/container-sandbox";
import { resolveLimits, runProgram } from "@x/protocol";
import { afterAll, describe, onTestFinished, test } from "vitest";

export const exec = promisify(execFile);

/** `test/build-image.sh` makes one with packages in it. Tests that need those are skipped on another. */
export const image = process.env.CODEACT_TEST_IMAGE ?? DEFAULT_CONTAINER_IMAGE;
export const isTestImage = image !== DEFAULT_CONTAINER_IMAGE;

const RUNTIMES = ["podman", "docker"] as const;
const found = await Promise.all(RUNTIMES.map((runtime) => probeContainerRuntime({ runtime, image })));

/** Declares tests for each engine, which are skipped without it unless CODEACT_REQUIRE_CONTAINERS is set. */
export function onEachEngine(declare) {
  for (const runtime of RUNTIMES) {
    const missing = `${runtime} does not answer, or lacks the image ${image}`;
    if (found.includes(runtime)) {
      describe(runtime, () => {
        const sandbox = new ContainerProgramSandbox({ runtime, image });
        afterAll(() => sandbox.close());
        declare({ runtime, sandbox });
      });
    } else if (process.env.CODEACT_REQUIRE_CONTAINERS) {
      test(`${runtime} is available`, () => {
        throw new Error(missing);
      });
    } else {
      process.stderr.write(`Skipped tests on real containers: ${missing}.\n`);
      test.skip(`tests on ${runtime}`, () => {});
    }
  }
}

/** A sandbox that is closed when the test ends. */
export function ownSandbox(options) {
  const sandbox = new ContainerProgramSandbox({ image, ...options });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** By default a tool call is answered with its input. */
export function run(sandbox, code, { handler = (request) => request.input, limits, ...options } = {}) {
  return runProgram(sandbox, code, handler, { ...options, limits: resolveLimits(limits) });
}

export function temporaryFolder(prefix = "codeact-test-") {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A run's staging folder has its container's name. */
export function stagedNames(stagingDirectory) {
  return readdirSync(stagingDirectory);
}

/** Whether the engine knows the container, in any state. */
export async function exists(runtime, name) {
  const { stdout } = await exec(runtime, ["ps", "--all", "--quiet", "--filter", `name=${name}`]);
  return stdout.trim() !== "";
}
