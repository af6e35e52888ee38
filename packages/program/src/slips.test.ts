import { expect, test } from "vitest";
import { lookup } from "../test/host.ts";
import { prepareProgram } from "./index.ts";

const options = lookup();

test.each([
  ["return\n  (await tools.list({})).data", 1, "same line"],
  ["function f() {\n  return // all\n  { a: 1 }\n}\nf()", 2, "same line"],
  ["const r = await tools.list({})\n[1, 2].forEach(emit)", 2, "`[` continues"],
  ["let a = 1, b = 2\nif (a) {\n  emit(a) // first\n  [a, b] = [b, a]\n}", 4, "`[` continues"],
  ["const n: number = (1)\n(async () => n)()", 2, "`(` continues"],
  ["const r = await tools.list({})\n(r.data ?? []).forEach(emit)", 2, "`(` continues"],
  ["input.filter(async (id) => (await tools.get_item({ id })).data.ok)", 1, "`filter` does not await"],
  ["const late = async (id) => id;\ninput.some(late)", 2, "`some` does not await"],
  ["async function by(a, b) {}\ninput.sort(by)", 2, "`sort` does not await"],
  ["input.find((id) => tools.get_item({ id }))", 1, "`find` does not await"],
  ["if (tools.list({})) await tools.send({})", 1, "`await` is missing"],
  ["if (!(await tools.list({}))) await tools.send({})", 1, "a reply is always true"],
  ["while (await tools.list({})) await sleep(1)", 1, "a reply is always true"],
  ["await Promise.all(tools.list({}), tools.send({}))", 1, "takes one array"],
  ["input.map((row) => { id: row.id })", 1, "returns nothing"],
  ["input.filter((row) => {\n  row.id > 1;\n})", 1, "returns nothing"],
  ['{"code": "return 7"}', 1, "in quotes"],
  ['\n"await tools.send({})"', 2, "in quotes"],
  ["`tools.list({})`", 1, "in quotes"],
])("%j is refused before any call", (code, line, fix) => {
  expect(prepareProgram(code, options).error).toMatchObject({
    kind: "syntax",
    line,
    message: expect.stringContaining(fix),
  });
});

test.each([
  ["await functions.get_item({})", "tools.get_item("],
  ["await mcp.github.get_issue({})", "tools.github__get_issue("],
  ["await github.get_issue({})", "tools.github__get_issue("],
  ['await callTool("notion__API-post-search", {})', 'tools["notion__API-post-search"]('],
  ['await client.call("send", {})', "tools.send("],
  ['await tools.call("get_item", {})', "tools.get_item("],
  ["await tools.shop.get_item({})", "tools.get_item("],
  ['await tools.catalog.search("a")', "`catalog` is a global"],
])("%j, in another system's style, is shown the form that works before any call", (code, fix) => {
  expect(prepareProgram(code, options).error?.message).toContain(fix);
});

test.each([
  "if (!input) return\nemit(1)",
  "return\nfunction unused() {}",
  "const first = input.rows\n  .filter(Boolean)\n  [0]",
  "emit(\n[1]\n)",
  "const a = input[\n0\n]",
  "(async (n) => n)\n(1)",
  "const r = await tools.list({})\n;[1].forEach(emit)",
  "input.map(async (id) => id).forEach(async (each) => each)",
  "const pick = async (rows, test) => rows.filter(test);\npick([], Boolean)",
  "class Stream { async filter(test) { return test(1) } }\nnew Stream().filter(async (n) => n)",
  "if ((await tools.list({})).data) emit(1)",
  'if (tools.hasOwnProperty("list")) input.filter((name) => tools.hasOwnProperty(name))',
  "input.map((row) => { row.seen = true }); input.map((row) => { emit(row) }); input.map(() => {})",
  "const mine = { send() {} };\nmine.send()",
  "if (typeof mcp !== 'undefined') await mcp.send({})",
  '"Please return the item"',
  '{ code: "E42" }',
  '({ code: "return 7" })',
  '"use strict"; return 1',
])("%j is left alone", (code) => expect(prepareProgram(code, options).error).toBeUndefined());

test("where modules load, a library's `filter` may well await its callback", () => {
  const code = "(await import('node:stream')).Readable.from([1]).filter(async (n) => n).toArray()";
  expect(prepareProgram(code, lookup({ modules: true })).error).toBeUndefined();
});
