import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/setup.ts";
import { loadConfig } from "../index.ts";

function policyOf(policy, workspace) {
  const loaded = loadConfig({ servers: {}, policy }, { workspace }).policy;
  return Object.assign(loaded, {
    of: (tool, input = {}, effect = "write") => loaded.decide({ tool, input, effect }).decision,
  });
}

test("reads run and writes ask, unless deny, ask or allow says otherwise, in that order", () => {
  const policy = policyOf({ allow: ["a__*"], ask: ["a__x*"], deny: ["a__xy"] });
  expect(["a__xy", "a__x", "a__z", "b__z"].map((tool) => policy.of(tool))).toEqual(["deny", "ask", "allow", "ask"]);
  expect(["a__xy", "a__x", "b__z"].map((tool) => policy.of(tool, {}, "read"))).toEqual(["deny", "ask", "allow"]);
  expect(["a__xy", "a__x"].map((tool) => policy.lists(tool))).toEqual([false, true]);
});

test("`read` and `write` correct a server's hints, and `write` wins", () => {
  const policy = policyOf({ read: ["*search*"], write: ["*replace", "a__snap"] });
  const effects = [
    ["a__search", false],
    ["a__search_replace", false],
    ["a__snap", true],
    ["a__get", true],
  ];
  expect(effects.map(([tool, hint]) => policy.effectOf(tool, hint))).toEqual(["read", "write", "write", "read"]);
});

test("a read-only tool asks when it is given a filename", () => {
  const policy = policyOf({ ask: [{ tool: "b__*", argument: "filename" }] });
  expect([{}, { filename: null }, { filename: "" }].map((input) => policy.of("b__shot", input, "read"))).toEqual([
    "allow",
    "allow",
    "ask",
  ]);
  expect(policy.lists("b__shot")).toBe(true);
});

test("a path is normalised first, and one that cannot be placed never clears a rule", () => {
  const root = tempFolder();
  const [work, other] = [join(root, "work"), join(root, "work-other")];
  for (const folder of [join(work, "sub"), join(other, "deep")]) mkdirSync(folder, { recursive: true });
  symlinkSync(join(other, "deep"), join(work, "out"));
  symlinkSync(join(other, "new"), join(work, "dangling"));
  symlinkSync(join(work, "loop"), join(work, "loop"));
  symlinkSync(work, join(root, "alias"));
  const asking = policyOf({ allow: ["*"], ask: [{ tool: "*", argument: "path", outside: "." }] }, work);
  const allowing = policyOf({ allow: [{ tool: "*", argument: "path", inside: join(root, "alias") }] });
  const decisions = (paths) => [
    ...new Set(paths.flatMap((path) => [asking, allowing].map((policy) => policy.of("f", { path })))),
  ];

  const inside = [
    work,
    `${work}/a`,
    `${work}//sub/../new/a`,
    `${work}/..a`,
    `${root}/alias/a`,
    pathToFileURL(`${work}/a b`).href,
  ];
  expect(decisions([...inside, inside])).toEqual(["allow"]);
  const doubtful = [
    "a",
    "../a",
    "~/a",
    ` ${work}/a`,
    `${work}/a\0`,
    7,
    {},
    `${work}/loop/a`,
    `${work}/${"a/".repeat(5000)}`,
  ];
  const outside = [
    other,
    `${work}/../a`,
    `${work}/out/a`,
    `${work}/out/../a`,
    `${work}/dangling`,
    `file://${work}/%2e%2e/a`,
    [work, other],
  ];
  for (const path of [...doubtful, ...outside]) expect(decisions([path]), String(path).slice(0, 99)).toEqual(["ask"]);
  expect([asking.of("f", {}), allowing.of("f", {})]).toEqual(["allow", "ask"]);
});

test("a rule looks at several arguments, inside lists and objects", () => {
  const policy = policyOf({ deny: [{ tool: "*", argument: ["to", "edits.path"], inside: "/etc" }], allow: ["*"] });
  const inputs = [{ to: "/etc/a" }, { edits: [{ path: "/a" }, { path: "/a/../etc/b" }] }, { to: "/a", from: "/etc" }];
  expect(inputs.map((input) => policy.of("f", input))).toEqual(["deny", "deny", "allow"]);
});

test("a value that matches only by ignoring case is caught by deny and not cleared by allow", () => {
  const policy = policyOf({
    deny: [{ tool: "*", argument: "repo", matches: "prod-*" }],
    ask: [{ tool: "*", argument: "owner", except: ["acme", "me"] }],
    allow: [{ tool: "*", argument: "repo", matches: "test-*" }],
  });
  const inputs = [
    { repo: "PROD-a" },
    { repo: "TEST-a" },
    { repo: "test-a", owner: "me" },
    { repo: "test-a", owner: "you" },
  ];
  expect(inputs.map((input) => policy.of("f", input))).toEqual(["deny", "ask", "allow", "ask"]);
});

test("a pattern is not got round with dots or doubled slashes", () => {
  const policy = policyOf({
    deny: [{ tool: "*", argument: "to", matches: "/etc/ssh/*" }],
    allow: [{ tool: "*", argument: "to", matches: ["/work/*", "C:\\work\\*", "https://site.example/docs/*"] }],
  });
  const decisions = (values) => [...new Set(values.map((to) => policy.of("f", { to })))];
  expect(decisions(["/work/a/../b", "/work/..a", "C:\\work\\.\\a", "https://site.example/docs/a"])).toEqual(["allow"]);
  expect(decisions(["/work/../a", "C:\\work\\..\\a", "https://site.example/docs/%2e%2e/admin"])).toEqual(["ask"]);
  expect(decisions(["/work/../etc/ssh/a", "/etc//ssh/a", "/etc/./ssh/a"])).toEqual(["deny"]);
});
