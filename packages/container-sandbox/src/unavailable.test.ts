import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { probeContainerRuntime } from "@x/container-sandbox";
import { afterEach, expect, test, vi } from "vitest";
import { image, onEachEngine, ownSandbox, run, stagedNames, temporaryFolder } from "../test/engines.ts";

afterEach(() => vi.unstubAllEnvs());

/** The message of a run that must end `unavailable`, having executed and left nothing. */
async function refusalOf(options) {
  const stagingDirectory = temporaryFolder();
  const sandbox = ownSandbox({ stagingDirectory, ...options });
  const handler = vi.fn();
  const { error, outputs } = await run(sandbox, "emit(1); await tools.pay()", { handler });
  await sandbox.close();
  expect([error?.kind, outputs, handler.mock.calls, stagedNames(stagingDirectory)]).toEqual([
    "unavailable",
    [],
    [],
    [],
  ]);
  return error.message;
}

test.each(["docker", "podman"])(
  "without %s the run says how to install it, and the probe finds nothing",
  async (runtime) => {
    vi.stubEnv("PATH", temporaryFolder());
    expect(await refusalOf({ runtime })).toMatch(/is not on the PATH.*apt-get install (docker.io|podman)/);
    expect(await probeContainerRuntime()).toBeUndefined();
  },
);

test("a staging directory that cannot be written is named", async () => {
  const stagingDirectory = join(temporaryFolder(), "missing");
  expect(await refusalOf({ runtime: "docker", stagingDirectory })).toMatch(/stagingDirectory.*ENOENT/);
});

test("an engine that starts nothing is given up on", async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "docker"), "#!/bin/sh\nwhile read -r line; do :; done\n", { mode: 0o755 });
  vi.stubEnv("PATH", folder);
  expect(await refusalOf({ runtime: "docker", startTimeoutMs: 100 })).toMatch(/startTimeoutMs is 100.*`docker info`/);
});

onEachEngine(({ runtime }) => {
  test("a missing image is not pulled, and the run gives the command that does", async () => {
    const missing = "localhost/codeact-missing:1";
    expect(await refusalOf({ runtime, image: missing })).toContain(`\`${runtime} pull ${missing}\``);
    expect(await probeContainerRuntime({ runtime, image: missing })).toBeUndefined();
    expect(await probeContainerRuntime({ runtime })).toBe(runtime);
  });

  test("an image without Node, or a mount that the engine cannot see, is explained", async () => {
    const mounts = [{ source: join(temporaryFolder(), "missing"), target: "/data" }];
    expect(await refusalOf({ runtime, env: { PATH: "/missing" } })).toMatch(/Choose an image with Node/);
    expect(await refusalOf({ runtime, mounts })).toMatch(/missing.*each mount's source/);
  });

  test("a daemon that is down gives the command that starts it", async () => {
    const nowhere = `unix://${join(temporaryFolder(), "engine.sock")}`;
    vi.stubEnv(runtime === "docker" ? "DOCKER_HOST" : "CONTAINER_HOST", nowhere);
    expect(await refusalOf({ runtime })).toMatch(/systemctl start docker|podman machine start/);
    expect(await probeContainerRuntime({ image })).not.toBe(runtime);
  });
});
