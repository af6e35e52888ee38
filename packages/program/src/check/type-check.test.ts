import { execFileSync } from "node:child_process";
import { Catalog } from "@x/catalog";
import { describe, expect, test } from "vitest";
import { optionsFor } from "../../test/host.ts";
import { run } from "../../test/run.ts";
import { WEB_GLOBALS } from "../globals.ts";
import { typeCheck } from "../index.ts";

const [string, number] = [{ type: "string" }, { type: "number" }];
const object = (properties, required = Object.keys(properties), more = {}) => ({
  type: "object",
  properties,
  required,
  ...more,
});
const array = (items) => ({ type: "array", items });
const state = { enum: ["open", "closed"] };
const tool = (name, inputSchema, outputSchema?) => ({ name, description: "", inputSchema, outputSchema });

const catalog = new Catalog([
  tool("list", object({ state, perPage: number }, []), object({ items: array(object({ id: number, title: string })) })),
  tool("raw", object({})),
  tool(
    "save",
    object({ title: string, state, tags: array(string), note: { type: ["string", "null"] } }, ["title"], {
      additionalProperties: false,
    }),
  ),
  tool(
    "page-move",
    object({ to: { oneOf: [object({ kind: { const: "page" }, id: string }), object({ kind: { const: "root" } })] } }),
  ),
  tool("tree", {
    ...object({ node: { $ref: "#/$defs/node" } }),
    $defs: { node: object({ name: string, children: array({ $ref: "#/$defs/node" }) }, ["name"]) },
  }),
]);
const options = optionsFor(catalog);

describe("no false alarm", () => {
  test.each([
    "function add(a, b) { return a + b } add(1); add(1, 2, 3)",
    "const o = {}; o.x = 1; o['y'] = 2; return o.x + o.z",
    "try { await tools.raw() } catch (e) { return [e.kind, e.message] }",
    "const name = 'li' + 'st'; return (await tools[name]({ any: 1 })).data.whatever",
    "const { data } = await tools.list(); return data.items.find((item) => item.id === 1).title",
    "const { data } = await tools.raw(); return data.a.b[0].map((x) => x.c)",
    "return [btoa(atob('')), new URL('x://h').host, new URLSearchParams(), new TextEncoder(), new TextDecoder(), structuredClone(1)]",
    "clearTimeout(setTimeout(() => {})); clearInterval(setInterval(() => {})); await sleep(1); return crypto.randomUUID()",
    "console.error(new Intl.NumberFormat('de').format(1), input.a.b); console.table([]); return new Date() - new Date(0)",
    "for (const state of ['open', 'closed']) await tools.list({ state })",
    "const args = { state: 'open' }; await tools.list(args)",
    "const args = {}; args.title = 'a'; await tools.save(args)",
    "const args = {}; Object.assign(args, input); await tools.save(args)",
    "const args = {}; const fill = (to) => { to.title = 'a' }; fill(args); await tools.save({ ...args })",
    "const args = { title: 1 }; args.title = 'a'; await tools.save(args)",
    "const rows = [{}]; for (const row of rows) row.title = 'a'; await tools.save(rows[0])",
    "await tools.save({ ...input }); await tools.save({ [input.key]: 'a' })",
    "await tools.save({ title: 1, ...input })",
    "await tools.save({ title: 'a', note: null, state: undefined, tags: [] })",
    "await tools.save({ title: new Date(), tags: new Set(['a']) })",
    "await tools.save({ title: 'a', ...(input && { state: 'open' }) })",
    "await tools.save({ wrong: 1 } as any); return ((await tools.list()).data as any).extra",
    "let title = 0; title = 'a'; await tools.save({ title })",
    "const title: string | number = input; if (typeof title === 'string') await tools.save({ title })",
    "await tools.list({ undeclared: 1, page: 2 })",
    "await tools['page-move']({ to: { kind: 'root' } })",
    "await tools.tree({ node: { name: 'a', children: [{ name: 'b', children: [] }] } })",
    "let reply = await tools.raw(); ({ data: reply } = reply); return reply.items",
    "const { data } = await tools.list(); return data.items ? data : data.result",
    "let reply = await tools.raw(); reply = reply.data; return reply.items",
    "const reply = await tools.raw(); return reply.data?.items ?? reply.items ?? []",
    "const reply = await tools.raw(); return [reply.text.length, reply.attachments[0]?.mimeType, reply.truncated]",
    "const { data } = await tools.list(); return [data.next ?? null, data.meta?.total]",
    "const { data } = await tools.list(); if (data.next) return data.next",
    "const { data } = await tools.list(); return typeof data === 'string' ? JSON.parse(data) : data",
    "const pending = [1].map(() => tools.raw()); for (const each of pending) await each; return Promise.all([...pending])",
    "for await (const reply of [tools.raw()]) emit(reply.data); return tools.raw().then((reply) => reply.data)",
    "const tools = { list: (a) => a }; const emit = 1; const name = 2; return tools.list(emit + name).x",
    "total = 0; total++; return typeof process === 'undefined' ? total : process.pid",
    "class A { constructor() { this.n = 1 } get() { return this.n } } return new A().get()",
    "const a: Missing = 1; const b: number = 'a'; outer: for (;;) break outer",
    "const { length: size } = 'a'; return { size, length: 1 }",
    "try { await tools.absent({}) } catch {}",
    '/// <reference path="/missing.d.ts" />\n/// <reference lib="dom" />\nreturn 1',
  ])("%j", async (code) => expect(await typeCheck(code, options)).toEqual([]));

  test("with modules, Node's globals and imports are there", async () => {
    const code = "const os = await import('node:os'); return [os.cpus(), Buffer.from(process.version)]";
    expect(await typeCheck(code, { ...options, modules: true })).toEqual([]);
  });
});

describe("a mistake is found where it is", () => {
  // The position is that of the text after "»".
  test.each([
    ["await tools.save(»{})", "invalid_input", '"title" is missing'],
    ["await »tools.save()", "invalid_input", "needs an argument"],
    ["await tools.save({ »titel: 'a' })", "invalid_input", 'Did you mean "title"?'],
    ["await tools.save({ title: 'a', »colour: 1 })", "invalid_input", 'The fields are "title"'],
    ["await tools.list({ »per_page: 1 })", "invalid_input", 'Did you mean "perPage"?'],
    ["await tools.save({ title: »1 })", "invalid_input", "must be string"],
    ["await tools.save({ title: 'a', tags: ['a', »2] })", "invalid_input", "`tags.1`"],
    ["await tools.list({ state: »'opened' })", "invalid_input", 'Did you mean "open"?'],
    ["await tools.list({ state: input ? 'open' : »'all' })", "invalid_input", '"open" | "closed"'],
    ["const args = { state: »'all' }; await tools.list(args)", "invalid_input", '"open" | "closed"'],
    ["const base = { state: 'open' }; await tools.save(»{ ...base })", "invalid_input", '"title" is missing'],
    ["await tools['page-move']({ to: »{ kind: 'page' } })", "invalid_input", '"to.id" is missing'],
    ["await tools.tree({ node: { name: 'a', children: [»{}] } })", "invalid_input", "node.children.0.name"],
    ["await tools.save({ title: »await tools.raw() })", "invalid_input", "`.data`"],
    ["await tools.save({ title: »tools.raw() })", "invalid_input", "`await` is missing"],
    ["await tools.list({}, »{ state: 'open' })", "invalid_input", "one object"],
    ["const { save } = tools; await save(»{})", "invalid_input", '"title" is missing'],
    ["async ({ tools }: any) => tools.save(»{})", "invalid_input", '"title" is missing'],
    ["await catalog.search(»{ query: 'a' })", "invalid_input", "must be string"],
    ["return (await tools.list({})).»items", "runtime", "(await tools.list({})).data.items"],
    ["const reply = await tools.raw(); return reply.»items ?? []", "runtime", "reply.data.items"],
    ["const { »items } = await tools.raw()", "runtime", ".data.items"],
    ["const reply = await tools.raw(); if (reply.»isError) return 1", "runtime", "throws"],
    ["for (const row of »await tools.raw()) emit(row)", "runtime", "`.data`"],
    ["return (await tools.list()).data.items[0].»titel", "runtime", 'Did you mean "title"?'],
    ["const reply = tools.raw(); return reply.»data", "runtime", "`await` is missing"],
    ["const { »data } = tools.raw()", "runtime", "`await` is missing"],
    ["return await tools.raw().»data", "runtime", "`await` is missing"],
    ["return { reply: »tools.raw() }", "runtime", "`await` is missing"],
    ["emit(»tools.raw())", "runtime", "`await` is missing"],
    ["const ok = async () => false; if (»ok()) await tools.raw()", "runtime", "`await` is missing"],
    ["await »[1].map(() => tools.raw())", "runtime", "Promise.all"],
    ["const total = 1; return »totl", "runtime", "Did you mean `total`?"],
    [
      "Go:\r\n```ts\r\nenum A { B }\r\nconst a: A = A.B; await tools.save({ title: »true })\r\n```",
      "invalid_input",
      "string",
    ],
    ["await tools.»lsit({})", "unknown_tool", "list"],
    ["const a = »;", "syntax", "Unexpected token"],
  ])("%j", async (marked, kind, text) => {
    const before = marked.slice(0, marked.indexOf("»")).split("\n");
    const position = { line: before.length, column: before.at(-1).length + 1 };
    expect(await typeCheck(marked.replace("»", ""), options)).toMatchObject([
      { kind, ...position, message: expect.stringContaining(text) },
    ]);
  });
});

test("every global that the check lets pass is in the sandbox", async () => {
  const { value } = await run(`${JSON.stringify([...WEB_GLOBALS])}.filter((name) => !(name in globalThis))`);
  expect(value).toEqual([]);
});

test("findings come in the order of the text, and there are at most 20", async () => {
  const findings = await typeCheck(`missing;\n${"await tools.save({});\n".repeat(30)}`, options);
  expect(findings.map(({ line }) => line)).toEqual(Array.from({ length: 20 }, (_, index) => index + 1));
});

test("only the tools that the program names are declared", async () => {
  const asked: string[][] = [];
  const declarationsFor = (names) => asked.push(names) && options.declarationsFor(names);
  await typeCheck("await tools.raw(); await tools.raw(); tools.absent?.(); await tools['list']()", {
    ...options,
    declarationsFor,
  });
  expect(asked).toEqual([["raw", "list"]]);
});

test("without TypeScript, the check says how to install it and programs are still prepared", () => {
  const script = `
    import { registerHooks } from "node:module";
    registerHooks({ resolve: (name, context, next) => next(name === "typescript" ? "./not-installed" : name, context) });
    const { prepareProgram, typeCheck } = await import(${JSON.stringify(import.meta.resolve("../index.ts"))});
    const { kind, message } = await typeCheck("1", {}).catch((error) => error);
    console.log(JSON.stringify([kind, message, prepareProgram("return 1 as number", {}).source]));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  expect(JSON.parse(output)).toEqual(["unavailable", expect.stringContaining("npm install typescript"), "return 1 "]);
});
