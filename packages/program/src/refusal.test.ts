import { describe, expect, test } from "vitest";
import { lookup } from "../test/host.ts";
import { run } from "../test/run.ts";
import { prepareProgram } from "./index.ts";

const FENCE = "```";
const options = lookup();
const refusal = (code: string, given = options) => prepareProgram(code, given).error;

describe("a syntax error has its line, a caret and a hint", () => {
  test("for a shell variable in a template, before any call", async () => {
    const { error, calls } = await run(`await tools.send({});\ntools.save({text: \`echo $\{PORT:-80}\`})`);
    expect(calls).toEqual([]);
    expect(error).toMatchObject({ kind: "syntax", line: 2, column: 31 });
    expect(error?.message).toContain("Write `\\${` to keep it as text");
    expect(error?.message).toContain(`> 2 | tools.save({text: \`echo $\{PORT:-80}\`})\n    | ${" ".repeat(30)}^`);
  });

  test.each([
    ["const a = 'one\ntwo'", 1, "write \\n"],
    ["const a = 'it's'", 1, "Escape that quote"],
    ["const a = `run `ls` now`", 1, "for a backtick"],
    ["const a = 1\nconst b = `open", 2, "Close it"],
    [`await tools.save({ text: \`Run:\n${FENCE}js\ntools.send({})\n${FENCE}\n\` })`, 2, "for a backtick"],
    ["[1].map((id) => {\n  return await tools.get_item({ id })\n})", 2, "Mark this function `async`"],
    ["const a: number = 1\nfunction f() {\n  await tools.send({})\n}", 3, "Mark this function `async`"],
    ["const a = 1\nconst a = 2", 2, "Rename"],
    ["const a: number = 1\nconst b: string = ''\nconst a = 2", 3, "Rename"],
    ["if (true) {\n  for (;;) {}\n", 1, "`{` is never closed"],
    ["const a: number = 1\nawait tools.send({ a }", 2, "`(` is never closed"],
    ["await tools.send({ a: [1, 2 })", 1, "Close the open `[`"],
    ["await tools.send({ a: 1 };", 1, "Close the open `(`"],
    ["return 1\n}); (async () => {", 2, "Nothing is open"],
    ["await tools.send({\n  a: 1\n  b: 2\n})", 3, "missing comma"],
    ["await tools.send(to: 'a')", 1, "object"],
    ["const to = 1; await tools.send([to: 'a'])", 1, "object"],
    ["await tools.send({ to = 'a' })", 1, "`field: value`"],
    ["await tools.send({ content-type: 'a' })", 1, "in quotes"],
    ["[1].map((a) => { a: a, b: 2 })", 1, "({ ... })"],
    ["if (a &amp;&amp; b) return 1", 1, "escaped as HTML"],
    ["for (let i = 0; i &lt; 9; i++) emit(i)", 1, "escaped as HTML"],
    ["<code>return 7</code>", 1, "without tags"],
    ["return “a”", 1, "straight quotes"],
    ["# Count them\nreturn 1", 1, "`//`"],
    ["def main():\n  return 1", 1, "not Python"],
    ["for item in items:\n  print(item)", 1, "not Python"],
    ["const a = 1;\\nreturn a", 1, "escaping the code twice"],
    ["return 'C:\\users'", 1, "for a backslash"],
    ["return /a(/.test('a')", 1, "Inside `/.../`"],
    ["return a ?? b || c", 1, "parentheses"],
    ["Here is the program\nreturn 1", 1, "Send only code"],
    ["namespace A { export const b = 1 }\nreturn A.b", 1, "plain object"],
    [`Sure:\r\n${FENCE}ts\r\nconst a: number = ;\r\n${FENCE}`, 3, "missing"],
    [`${FENCE}python\nprint(1)\n${FENCE}`, 1, "marked python"],
    [`${FENCE}js\ntools.send({})\n${FENCE}\nOr:\n${FENCE}js\ntools.save({})\n${FENCE}`, 5, "several code blocks"],
    [`await tools.send({});\n${FENCE}js\nreturn 1\n${FENCE}`, 2, "outside the Markdown fence"],
  ])("%j", (code, line, hint) => {
    expect(refusal(code)).toMatchObject({ kind: "syntax", line, message: expect.stringContaining(hint) });
    expect(refusal(code)?.message).toMatch(/\^$/);
  });
});

describe("unknown tools", () => {
  test("a misspelt name is refused with a suggestion before an earlier call runs", async () => {
    const { error, calls } = await run("await tools.send({}); await tools.get_itme({})");
    expect(error).toMatchObject({ kind: "unknown_tool", column: 35, message: expect.stringContaining("get_item") });
    expect(calls).toEqual([]);
  });

  test.each([
    'tools["get_itme"]({})',
    "tools[`get_itme`]({})",
    "const { get_itme } = tools",
    "[1].map(tools.get_itme)",
    "try { await tools.get_itme({}) } finally {}",
    "try {} catch { await tools.get_itme({}) }",
    "async ({ tools }) => tools.get_itme({})",
    "{ const tools = {} } tools.get_itme({})",
  ])("%j is refused", (code) => expect(refusal(code)?.kind).toBe("unknown_tool"));

  test.each([
    "try { await tools.get_itme({}) } catch (error) { return error.kind }",
    'return tools["get_" + "itme"]({}).catch((error) => error.kind)',
  ])("%j is a catchable error", async (code) => expect((await run(code)).value).toBe("unknown_tool"));

  test.each([
    "[Object.keys(tools), typeof tools.then]",
    "if (tools.other) await tools.other({})",
    'if ("other" in tools) await tools.other({})',
    "await tools.other?.({})",
    "const tools = [1]; tools.length",
    "const { tools } = await catalog.list(); tools.map((each) => each.name)",
    "[[1]].map((tools) => tools.length)",
    "function f() { return tools.length; var tools } f()",
    "try {} catch (tools) { tools.message }",
    "const page = { tools: [] }; page.tools.length",
    "// tools.other()\n'tools.other()'",
  ])("%j is not refused", (code) => expect(refusal(code)).toBeUndefined());

  test.each([
    ["tools.notion__API-post-search({})", 'tools["notion__API-post-search"]'],
    ["try { await tools.notion__API-post-search({}) } catch {}", 'tools["notion__API-post-search"]'],
    ["await tools.notion__API-post-serch({})", "notion__API-post-search"],
    ["tools.2fa({})", 'tools["2fa"]'],
    ["tools.a.b({})", 'tools["a.b"]'],
    ["tools.github.get_issue({})", "tools.github__get_issue("],
  ])("%j shows %s", (code, form) => {
    expect(refusal(code)).toMatchObject({ kind: "unknown_tool", message: expect.stringContaining(form) });
  });

  test("a tool that is called as a bare function is shown with its prefix", () => {
    expect(refusal("await get_item({})")?.message).toContain("tools.get_item(");
    expect(refusal("await fetch({})", lookup({}, ["fetch"]))?.message).toContain("tools.fetch(");
    expect(refusal("await sleep(1); escape('a')", lookup({}, ["sleep", "escape"]))).toBeUndefined();
  });
});

describe("modules and the network", () => {
  const container = lookup({ modules: true });

  test.each([
    'import os from "os"',
    'require("fs")',
    "fetch(url)",
    'await import("fs")',
    'export * from "fs"',
    "globalThis.fetch(url)",
  ])("%j is refused with its line and the advice to use tools", (line) => {
    const error = refusal(`const url: string = "a";\n${line}`);
    expect(error).toMatchObject({ kind: "syntax", line: 2, message: expect.stringContaining(`> 2 | ${line}`) });
    expect(error?.message).toContain("Use tools");
  });

  test.each(['import os from "os"', 'const os = require("os")'])("with modules, %j shows the dynamic form", (code) => {
    expect(refusal(code, container)?.message).toContain('await import("os")');
  });

  test("what the sandbox has is allowed", () => {
    expect(refusal('await import("node:os")', container)).toBeUndefined();
    expect(refusal('await fetch("a")', container)?.message).toContain("Use tools");
    expect(refusal('await fetch("a")', { ...container, network: true })).toBeUndefined();
  });

  test.each([
    "const fetch = (id) => tools.get_item({ id }); fetch(1)",
    "function require(ok) {} require(true)",
    "if (typeof fetch === 'function') fetch('a')",
    "const page = { fetch() {} }; page.fetch()",
    'return \'import os from "os"; require("fs")\'',
  ])("%j is the program's own", (code) => expect(refusal(code)).toBeUndefined());
});

describe("nesting", () => {
  const N = 20_000;
  test.each([
    ["brackets", `${"[".repeat(N)}${"]".repeat(N)}`],
    ["parentheses", `${"(".repeat(N)}1${")".repeat(N)}`],
    ["blocks", "{".repeat(N)],
    ["operators", `${"!".repeat(N)}1`],
    ["a chain", `a${".a".repeat(N)}`],
    ["arrows", `${"a=>".repeat(N)}1`],
    ["templates", "`${".repeat(N)],
    ["a pattern", `/${"(".repeat(N)}${")".repeat(N)}/`],
    ["types", `let a: ${"A<".repeat(N)}B${">".repeat(N)}`],
    ["typed brackets", `let a: any = ${"[".repeat(600)}${"]".repeat(600)}`],
  ])("deep %s get a refusal, and the next program works", (_, code) => {
    expect(refusal(code)).toMatchObject({ kind: "limit", message: expect.stringContaining("nests too deeply") });
    expect(refusal("let a: number = 1")).toBeUndefined();
  });

  test("a program below the limit runs", async () => {
    expect((await run(`return ${"[".repeat(450)}${"]".repeat(450)}.length`)).value).toBe(1);
  });

  test("TypeScript that makes the parser backtrack without end is stopped", () => {
    const code = `let a: any = ${"<T>(b = ".repeat(40)}1${")".repeat(40)}`;
    expect(refusal(code)).toMatchObject({ kind: "limit", message: expect.stringContaining("to parse") });
    expect(refusal("let a: number = 1")).toBeUndefined();
  });
});
