import { chmodSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { exec, image, onEachEngine, ownSandbox, run, stagedNames, temporaryFolder } from "../test/engines.ts";

afterEach(() => vi.unstubAllEnvs());

const WRITE = `const fs = await import("node:fs");
  const write = (path, data = "x") => { try { fs.writeFileSync(path, data); return "written" } catch (e) { return e.code } };`;

onEachEngine(({ runtime, sandbox }) => {
  test("a program has only loopback, no privileges, nowhere to write and no file of the host", async () => {
    const hostFile = join(temporaryFolder(), "canary");
    writeFileSync(hostFile, "x");
    const code = `${WRITE}
      const status = fs.readFileSync("/proc/self/status", "utf8");
      const folders = ["", "/tmp", "/var/tmp", "/run", "/dev", "/dev/shm", "/codeact", "/usr/local/lib"];
      return {
        interfaces: Object.keys((await import("node:os")).networkInterfaces()),
        routes: fs.readFileSync("/proc/net/route", "utf8").trim().split("\\n").length - 1,
        written: folders.filter((folder) => write(folder + "/file") === "written"),
        tmp: write("/tmp/file"),
        seesHostFile: fs.existsSync(input),
        status: ["Uid", "CapBnd", "NoNewPrivs", "Seccomp"].map((name) => status.match(name + ":\\\\s+(\\\\w+)")[1]),
      }`;
    const { value, error } = await run(sandbox, code, { input: hostFile });
    expect(error ?? value).toEqual({
      interfaces: ["lo"],
      routes: 0,
      written: [],
      tmp: "EROFS",
      seesHostFile: false,
      status: ["65534", "0000000000000000", "1", "2"],
    });
  });

  test("no variable of the host gets in, not even a proxy from the engine's settings", async () => {
    const proxy = "http://canary.invalid";
    const config = temporaryFolder();
    const proxies = { httpProxy: proxy, httpsProxy: proxy, ftpProxy: proxy, allProxy: proxy, noProxy: "canary" };
    writeFileSync(join(config, "config.json"), JSON.stringify({ proxies: { default: proxies } }));
    // Without DOCKER_HOST, the real settings may be what names the daemon.
    if (process.env.DOCKER_HOST) vi.stubEnv("DOCKER_CONFIG", config);
    for (const name of ["SECRET", "no_proxy", "FTP_PROXY"]) vi.stubEnv(name, "canary");

    const code = `return (await import("node:fs")).readFileSync("/proc/self/environ", "utf8")`;
    const { value } = await run(ownSandbox({ runtime, env: { GIVEN: "a b,c=d" } }), code);
    expect(value).toContain("GIVEN=a b,c=d\0");
    expect(value).not.toContain("canary");
  });

  test("the engine applies the limits and keeps no log, and only the host's user can see the program", async () => {
    const stagingDirectory = temporaryFolder();
    const options = { runtime, stagingDirectory, cpus: 0.5, maxProcesses: 40, maxOpenFiles: 100 };
    const handler = async () => {
      const [name] = stagedNames(stagingDirectory);
      const [{ HostConfig, Mounts }] = JSON.parse((await exec(runtime, ["inspect", name])).stdout);
      const { Memory, MemorySwap, NanoCpus, PidsLimit, LogConfig } = HostConfig;
      const mounts = Mounts.map((mount) => [mount.Destination, mount.RW]);
      const mode = statSync(join(stagingDirectory, name)).mode & 0o777;
      return { Memory, MemorySwap, NanoCpus, PidsLimit, log: LogConfig.Type, mounts, mode };
    };
    const code = `const limits = (await import("node:fs")).readFileSync("/proc/self/limits", "utf8");
      const limit = (name) => limits.match(name + " +(\\\\w+)")[1];
      return { ...await tools.inspect(), ulimits: ["open files", "cpu time", "core file size"].map(limit) }`;
    const { value, error } = await run(ownSandbox(options), code, { handler, limits: { memoryBytes: 2 ** 25 } });
    expect(error ?? value).toEqual({
      Memory: 2 ** 27,
      MemorySwap: 2 ** 27,
      NanoCpus: 5e8,
      PidsLimit: 40,
      log: "none",
      mounts: [["/codeact", false]],
      mode: 0o700,
      ulimits: ["100", "13", "0"],
    });
  });

  test("mounts are read-only unless they say otherwise, whatever their paths hold", async () => {
    const parent = temporaryFolder('codeact-test-a,"b" c=d:é-');
    const [source, output] = ["in,readonly=false", "-out"].map((name) => join(parent, name));
    for (const folder of [source, output]) {
      mkdirSync(folder);
      chmodSync(folder, 0o777);
    }
    writeFileSync(join(source, "given"), "hello", { mode: 0o644 });
    const mounts = [
      { source, target: "/in,put" },
      { source: output, target: "/out put/", writable: true },
    ];
    const code = `${WRITE} return [write("/in,put/new"), write("/out put/copy", fs.readFileSync("/in,put/given")),
      write("/tmp/small"), write("/tmp/large", "x".repeat(2e6))]`;
    const options = { runtime, mounts, scratchBytes: 2 ** 20, stagingDirectory: parent };
    const { value, error } = await run(ownSandbox(options), code);
    expect(error ?? value).toEqual(["EROFS", "written", "written", "ENOSPC"]);
    expect(readFileSync(join(output, "copy"), "utf8")).toBe("hello");
  });

  test("an image's volume gives a program nowhere to write", async () => {
    const name = `codeact-test-${crypto.randomUUID()}`;
    await exec(runtime, ["create", "--name", name, "--network", "none", image]);
    await exec(runtime, ["commit", "--change", "VOLUME /tmp", name, name]).finally(() => exec(runtime, ["rm", name]));
    onTestFinished(() => exec(runtime, ["rmi", name]));

    const { value, error } = await run(ownSandbox({ runtime, image: name }), `${WRITE} return write("/tmp/file")`);
    // Docker has no flag to leave a volume out.
    if (runtime === "podman") expect(error ?? value).toBe("EROFS");
    else expect(error).toMatchObject({ kind: "unavailable", message: expect.stringMatching(/\/tmp is writable/) });
  });

  if (runtime !== "podman") return;

  test("an engine that is set to pass on the host's environment runs nothing", async () => {
    const folder = temporaryFolder();
    const podman = (await exec("sh", ["-c", "command -v podman"])).stdout.trim();
    const wrapper = `#!/bin/sh\n[ "$1" = run ] && shift && set -- run --env-host "$@"\nexec "${podman}" "$@"\n`;
    writeFileSync(join(folder, "podman"), wrapper, { mode: 0o755 });
    // The container gets the host's PATH too, and must still find Node on it.
    vi.stubEnv("PATH", `${folder}:${process.env.PATH}:/usr/local/bin`);
    const { error } = await run(sandbox, "return 1");
    expect(error).toMatchObject({ kind: "unavailable", message: expect.stringMatching(/env_host = false/) });
  });
});
