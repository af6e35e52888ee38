import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { exec, exists, image, onEachEngine, ownSandbox, run, stagedNames, temporaryFolder } from "../test/engines.ts";

const SPIN = "tools.started(); for (;;);";
const PATIENTLY = { timeout: 45_000, interval: 5 };

/** The live children of a process whose command lines hold `text`. */
function childrenOf(parent, text) {
  return readdirSync("/proc")
    .filter((pid) => {
      try {
        const isChild = readFileSync(`/proc/${pid}/status`, "utf8").includes(`PPid:\t${parent}\n`);
        return isChild && readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(text);
      } catch {
        return false;
      }
    })
    .map(Number);
}

function isAlive(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`).length > 0;
  } catch {
    return false;
  }
}

/** The container's name and its client, as soon as there is one. */
function clientOf(host, stagingDirectory) {
  return vi.waitUntil(() => {
    const [name] = stagedNames(stagingDirectory);
    const [pid] = name ? childrenOf(host, `--name\0${name}`) : [];
    return pid && { name, pid };
  }, PATIENTLY);
}

onEachEngine(({ runtime }) => {
  async function expectGone(name, stagingDirectory) {
    expect([await exists(runtime, name), stagedNames(stagingDirectory)]).toEqual([false, []]);
  }

  async function begin(code, limits?) {
    const stagingDirectory = temporaryFolder();
    const sandbox = ownSandbox({ runtime, stagingDirectory });
    const controller = new AbortController();
    const started = Promise.withResolvers();
    const handler = () => new Promise(() => started.resolve());
    const result = run(sandbox, code, { handler, signal: controller.signal, limits: { cpuMs: 600_000, ...limits } });
    const client = await clientOf(process.pid, stagingDirectory);

    /** The run's error kind, once it has been seen to leave nothing, with no help from `close`. */
    async function ending() {
      const { error } = await result;
      await vi.waitUntil(() => stagedNames(stagingDirectory).length === 0, PATIENTLY);
      await expectGone(client.name, stagingDirectory);
      return error?.kind;
    }
    return { ...client, sandbox, stagingDirectory, controller, started: started.promise, ending };
  }

  describe.runIf(process.platform === "linux")("nothing is left", () => {
    test.each([
      ["return 1", undefined, {}],
      ["(await import('node:net')).createServer().listen(0, '127.0.0.1'); throw 1", "runtime", {}],
      ["for (;;);", "timeout", { cpuMs: 100 }],
      ["Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)", "timeout", { timeoutMs: 1_000 }],
    ])("after %s", async (code, kind, limits) => {
      expect(await (await begin(code, limits)).ending()).toBe(kind);
    });

    test("after cancelling a program that spins", async () => {
      const { name, started, controller, ending } = await begin(SPIN);
      await started;
      expect(await exists(runtime, name)).toBe(true);
      controller.abort();
      expect(await ending()).toBe("cancelled");
    });

    test("after cancelling while the container is being created", async () => {
      for (const ms of [0, 40, 100]) {
        const { controller, ending } = await begin(SPIN);
        await delay(ms);
        controller.abort();
        expect(await ending()).toBe("cancelled");
      }
    });

    test("after the client is killed under a program that spins", async () => {
      const { pid, started, ending } = await begin(SPIN);
      await started;
      process.kill(pid, "SIGKILL");
      expect(await ending()).toBe("unavailable");
    });

    test("after an operator kills a waiting container, which is not the program's fault", async () => {
      const { name, started, ending } = await begin("await tools.started()");
      await started;
      await exec(runtime, ["kill", name]);
      expect(await ending()).toBe("unavailable");
    });

    test("once close has resolved, not even the reaper", async () => {
      const { name, sandbox, stagingDirectory, started, ending } = await begin(SPIN);
      await started;
      const reapers = childrenOf(process.pid, "--eval");
      await sandbox.close();
      await expectGone(name, stagingDirectory);
      expect([reapers.length, reapers.filter(isAlive), await ending()]).toEqual([1, [], "unavailable"]);
    });

    // Each of these waits some seconds for a container that may still appear, so they wait together.
    test("after the host is killed at any point, or the client while it creates the container", async () => {
      const creating = await begin(SPIN);
      await delay(30);
      process.kill(creating.pid, "SIGKILL");

      const deaths = ["running", "with its client", "creating"].map(async (when) => {
        const stagingDirectory = temporaryFolder();
        const args = [
          join(import.meta.dirname, "../test/host.ts"),
          JSON.stringify({ runtime, image, stagingDirectory }),
        ];
        const host = spawn(process.execPath, [...args, SPIN], { detached: true, stdio: ["ignore", "pipe", "inherit"] });
        onTestFinished(() => void host.kill("SIGKILL"));
        const { name, pid } = await clientOf(host.pid, stagingDirectory);
        if (when !== "creating") await once(host.stdout, "data");
        const [reaper] = childrenOf(host.pid, "--eval");

        process.kill(-host.pid, "SIGKILL");
        if (when === "with its client") process.kill(pid, "SIGKILL");
        await vi.waitUntil(() => !isAlive(reaper) && !isAlive(pid), PATIENTLY);
        await expectGone(name, stagingDirectory);
      });
      await Promise.all(deaths);
      expect(await creating.ending()).toBe("unavailable");
    });
  });

  test("runs beyond maxContainers wait their turn, and can be cancelled meanwhile", async () => {
    const stagingDirectory = temporaryFolder();
    const sandbox = ownSandbox({ runtime, stagingDirectory, maxContainers: 1 });
    const handler = () => stagedNames(stagingDirectory).length;
    const controller = new AbortController();
    const results = [undefined, controller.signal, undefined].map((signal) =>
      run(sandbox, "return tools.count()", { handler, signal }),
    );
    setImmediate(() => controller.abort());
    expect((await Promise.all(results)).map(({ value, error }) => value ?? error.kind)).toEqual([1, "cancelled", 1]);
  });
});
