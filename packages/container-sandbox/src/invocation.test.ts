import { buildContainerInvocation, ContainerProgramSandbox } from "@x/container-sandbox";
import { describe, expect, test } from "vitest";

const valuesOf = (args, flag) => args.filter((_, index) => args[index - 1] === flag);

test("the plan is a command for the engine, with the network off and the root read-only", () => {
  const plan = buildContainerInvocation({ runtime: "docker", image: "node:24-alpine" }, "/staged/program");
  expect([plan.command, plan.args.includes("--network"), plan.args.includes("--read-only")]).toEqual([
    "docker",
    true,
    true,
  ]);
  expect(buildContainerInvocation({ runtime: "docker" }, "/staged/program")).toEqual(plan);
});

describe.each(["docker", "podman"])("%s", (runtime) => {
  const argsOf = (options, directory = "/staged", run?) =>
    buildContainerInvocation({ runtime, ...options }, directory, run).args;

  test("by default nothing is pulled or logged, and only the program is mounted", () => {
    const args = argsOf({});
    expect(["--pull", "--log-driver", "--network"].map((flag) => valuesOf(args, flag))).toEqual([
      ["never"],
      ["none"],
      ["none"],
    ]);
    expect(valuesOf(args, "--mount")).toEqual([
      expect.stringMatching(/^type=bind,source=\/staged,target=\/codeact,readonly/),
    ]);
    expect(args).not.toContain("--tmpfs");
  });

  test("the network takes an option, and is never the host's own", () => {
    expect(valuesOf(argsOf({ network: true }), "--network")).toEqual([runtime === "docker" ? "bridge" : "private"]);
  });

  test("a value that looks like a flag stays a value", () => {
    const args = argsOf({ env: { A: "1 --privileged", B: "" } }, '/a,target=/b,"c');
    expect(valuesOf(args, "--env")).toEqual(expect.arrayContaining(["A=1 --privileged", "B="]));
    expect(valuesOf(args, "--mount")[0]).toMatch(/^type=bind,"source=\/a,target=\/b,""c",target=\/codeact,readonly/);
    expect(args).toHaveLength(argsOf({}).length + 4);
  });

  test.each([
    [{ image: "--privileged" }, /image must be an image's name/],
    [{ image: "node --privileged" }, /image must be/],
    [{ image: "node\n" }, /image must be/],
    [{ runtime: "sh" }, /runtime must be "docker" or "podman", not "sh"/],
    [{ runtime: undefined }, /runtime must be/],
    [{ network: "false" }, /network must be true or false/],
    [{ user: "-u" }, /user must be/],
    [{ ociRuntime: "--privileged" }, /ociRuntime must be/],
    [{ cpus: 0 }, /cpus must be/],
    [{ maxProcesses: -1 }, /maxProcesses must be/],
    [{ scratchBytes: "1,exec" }, /scratchBytes must be/],
    [{ env: { "AWS_*": "" } }, /A name in env must be/],
    [{ env: { SECRET: undefined } }, /env.SECRET must be a string/],
    [{ env: { TZ: "Asia/Tokyo" } }, /env.TZ cannot be set/],
    [{ mounts: [{ source: "data", target: "/data" }] }, /mounts\[0\].source must be an absolute path/],
    [{ mounts: [{ source: "/a\n", target: "/data" }] }, /control characters/],
    [{ mounts: [{ source: "/a" }] }, /mounts\[0\].target must be/],
    [{ mounts: [{ source: "/a", target: "/b/../codeact" }] }, /outside \/codeact/],
    [{ mounts: [{ source: "/a", target: "//" }] }, /other than \//],
    [{ mounts: [{ source: "/a", target: "/b", readonly: false }] }, /Unknown option "mounts\[0\].readonly"/],
    [{ privileged: true }, /Unknown option "privileged"/],
  ])("%j is refused", (options, message) => {
    expect(() => argsOf(options)).toThrow(message);
    expect(() => new ContainerProgramSandbox({ runtime, ...options })).toThrow(message);
  });

  test("a directory or name that could be a flag is refused", () => {
    expect(() => argsOf({}, "-v")).toThrow(/staged directory must be an absolute path/);
    expect(() => argsOf({}, "/staged", { name: "--rm" })).toThrow(/not a container's name/);
  });
});

test("the model and the authority are told what the options allow", () => {
  const closed = new ContainerProgramSandbox({ runtime: "docker" });
  expect([closed.ambientAccess, closed.modules]).toEqual([[], true]);
  expect(closed.description).toMatch(/`await import\(\)`.*There is no network; files are read-only\.$/);

  const mounts = [
    { source: "/srv/in", target: "/in" },
    { source: "/srv/out", target: "/out", writable: true },
  ];
  const open = new ContainerProgramSandbox({ runtime: "docker", network: true, mounts, scratchBytes: 4096 });
  expect(open.ambientAccess).toEqual(["network", "mount:/srv/out"]);
  expect(open.description).toMatch(/There is network access; you can read \/in; you can write only in \/out, \/tmp\.$/);
});
