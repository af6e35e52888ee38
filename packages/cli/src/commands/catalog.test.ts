import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newUser } from "../../test/user.ts";

test("tools lists and searches, and describe prints a declaration or suggests a name", async (context) => {
  const user = newUser(context);
  user.configure(["files", "memory"], { policy: { deny: ["*delete*"] } });
  const listed = await user.json(["tools", "--server", "memory"]);
  expect(listed).toContainEqual(
    expect.objectContaining({ name: "memory__read_graph", group: "memory", effect: "read" }),
  );
  expect(listed.filter(({ name }) => /delete|^files/.test(name))).toEqual([]);
  expect((await user.codeact(["tools", "move", "a", "file", "-n", "1"])).stdout).toMatch(
    /^files__move_file +write +Move.*\n$/,
  );
  expect((await user.codeact(["describe", "files__move_file"])).stdout).toMatch(/files__move_file\(input:.*source/s);
  expect(await user.codeact(["describe", "move_file"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("files__move_file"),
  });
  expect(existsSync(join(user.home, ".local/state/codeact/journal.db"))).toBe(false);
});

test("types gives a file that an editor can check programs against, and check needs no editor", async (context) => {
  const user = newUser(context);
  user.configure(["files", "bank"]);
  user.write("codeact.d.ts", (await user.codeact(["types"])).stdout);
  user.write("good.ts", 'console.log((await tools.files__read_text_file({ path: "a" })).data.content.length);\n');
  user.write("bad.ts", 'await tools.bank__pay({ to: "ann" });\nawait tools.files__read_text_file({ path: 1 });\n');
  const tsc = join(import.meta.dirname, "../../../../node_modules/typescript/bin/tsc");
  const flags = [
    "--noEmit",
    "--strict",
    "--moduleDetection",
    "force",
    "--module",
    "esnext",
    "codeact.d.ts",
    "good.ts",
    "bad.ts",
  ];
  expect(spawnSync(process.execPath, [tsc, ...flags], { cwd: user.cwd, encoding: "utf8" }).stdout).toMatch(
    /^bad.ts\(2,.*\n$/,
  );

  expect(await user.json(["check", "good.ts"])).toEqual({ ok: true, errors: [] });
  expect([await user.codeact(["check", "bad.ts"]), user.ledger()]).toMatchObject([
    { code: 1, stdout: expect.stringMatching(/^bad.ts:2:/) },
    [],
  ]);
});

test("doctor gives each server's state, patterns that match nothing, and the tokens saved", async (context) => {
  const user = newUser(context);
  const { files, memory, everything } = user.servers;
  const mcpServers = {
    files,
    memory,
    everything,
    gone: { command: "no-such-command" },
    off: { command: "a", disabled: true },
  };
  user.write("codeact.json", JSON.stringify({ mcpServers, policy: { deny: ["files__wirte_file", "gone__x"] } }));
  const { servers, warnings, tokens } = await user.json(["doctor"]);
  expect(servers.map(({ status, tools }) => [status, tools > 0])).toEqual([
    ...Array(3).fill(["ready", true]),
    ["down", false],
    ["off", false],
  ]);
  expect([warnings, tokens.with < tokens.without]).toEqual([
    ['"files__wirte_file" in the configuration matches no tool.'],
    true,
  ]);
  expect(await user.codeact(["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/gone +down +The command .* saves \d+%/s),
  });
});

test("doctor names an argument in a rule that none of its tools takes", async (context) => {
  const user = newUser(context);
  user.configure(["files"], { policy: { deny: [{ tool: "files__*", argument: ["path", "pth"], outside: "." }] } });
  expect((await user.json(["doctor"])).warnings).toEqual(['"pth" in the policy is not an argument of files__*.']);
});
