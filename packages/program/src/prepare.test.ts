import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lookup } from "../test/host.ts";
import { errorInV8, run } from "../test/run.ts";
import { prepareProgram } from "./index.ts";

const FENCE = "```";

describe("what models send gives 7", () => {
  test.each([
    "return 7",
    "3 + 4",
    "3 + 4; // the sum",
    "const a = 3\n;[a + 4][0]",
    "const a = 3\na + 4",
    "async () => 7",
    "async () => {\n  return 7;\n};",
    "(async () => 7)",
    "(async () => 7)()",
    "(async () => 7)();;",
    "await (async function () { return 7 })()",
    "void (async () => 7)()",
    "async function () { return 7 }",
    "// Adds.\nasync function (): Promise<number> { return 7 };",
    "export default async () => 7",
    "export default (async () => 7);",
    "export default async function () { return seven() }\nconst seven = () => 7",
    "const a = 7\nexport default a",
    "module.exports = async () => 7",
    "export const a = 3\nexport function add() { return a + 4 }\nreturn add()",
    "const $main = 7\nasync () => $main",
    '"use strict";\nasync function run() { return 7 }',
    "async ({ emit, tools }) => (typeof emit === 'function' && tools ? 7 : 0)",
    "async function main(input, tools) { await tools.list(); return 7 }",
    "export default async (context) => { await context.tools.list({}); return 7 }",
    "async function main(limit = 7) { return limit }",
    "if (1 > 2) { 0 } else { 7 }",
    "try { await Promise.reject(1) } catch { 7 }",
    "#!/usr/bin/env node\nreturn 7",
    "\uFEFFreturn 7",
    "// a comment\rreturn 7",
    "total = 7; with ({ total }) return total",
    `${FENCE}\nreturn 7\n${FENCE}`,
    `${FENCE}js\nreturn 7\n${FENCE}`,
    `${FENCE}TypeScript title="a.ts"\nconst a: number = 7\na\n${FENCE}\n`,
    `\uFEFF${FENCE}javascript\r\nreturn 7\r\n${FENCE}\r\n`,
    `Here's the program, using \`tools\`:\n\n${FENCE}js\nreturn 7\n${FENCE}\n\nIt doesn't write.`,
    `It reads src/*.ts:\n${FENCE}js\nreturn 7\n${FENCE}\nOutput:\n${FENCE}\n7\n${FENCE}`,
    `1. Run this:\n   ${FENCE}js\n   return 7\n   ${FENCE}`,
    `${FENCE}js\nreturn 7`,
    `${FENCE}js\nreturn 7${FENCE}`,
    `return 7\n${FENCE}`,
    `${FENCE}js return 7${FENCE}`,
    `${FENCE}return 7${FENCE}`,
    "~~~js\nreturn 7\n~~~~",
    `${FENCE}\`js\n/*\n${FENCE}\n*/\nreturn 7\n${FENCE}\``,
    `/*\n${FENCE}js\nreturn 1\n${FENCE}\n*/\nreturn 7`,
    "const text = `\n~~~js\nreturn 1\n~~~\n`; return 7",
    "enum Size { Small = 6, Large }\nreturn Size.Large",
    "const enum Size { Large = 7 }\nSize.Large",
    "class Box<T> { constructor(private readonly item: T) {} get(): T { return this.item } }\nnew Box<number>(7).get()",
    "const a = { n: 7 } satisfies Record<string, number>; return a.n as number",
    "interface A { n?: number }\ntype B = A[];\nconst b: B = [{ n: 7 }];\nreturn b[0]!.n",
    "const same = <T,>(x: T): T => x; return <number>same(7)",
    "return new Set<number>([1, 2, 3, 4, 5, 6, 7]).size",
    "return [3, 4].reduce<number>((a, b) => a + b, 0)",
    "const a = 1, b = 2; return a<b && b>(a) ? 7 : 0",
    'import type { A } from "./types";\ndeclare const tools: any;\nreturn 7',
    "abstract class A { abstract n(): number }\nclass B extends A { override n() { return 7 } }\nnew B().n()",
  ])("%j", async (code) => {
    expect(await run(code)).toMatchObject({ value: 7, error: undefined });
  });
});

test("a last list of calls is awaited", async () => {
  const { value } = await run("[1, 2].map(async (id) => (await tools.get_item({ id })).data)", (_, { id }) => id * 2);
  expect(value).toEqual([2, 4]);
});

test("a typed arrow with a conditional body keeps its meaning", async () => {
  expect((await run('const f = (x: number): string => x > 0 ? "a" : "b"; return f(1)')).value).toBe("a");
});

test.each(["const a = 1, b = 2\n{ a, b }", "const a: number = 1\n{ a, b: 2 };", '{ "a": 1, "b": 2 }'])(
  "an object at the end is the result: %j",
  async (code) => {
    expect((await run(code)).value).toEqual({ a: 1, b: 2 });
  },
);

describe("main runs once", () => {
  const main = "async function main() { await tools.send({}); return 7 }";
  test.each([
    main,
    `${main} main()`,
    `${main}\nawait main();`,
    `${main}\nreturn main()`,
    `${main}\nmain`,
    `${main}\nvoid main()`,
    `${main}\nmain().catch(console.error)`,
    `${main}\nmain().then((value) => value).catch((error) => { throw error });`,
    `${main}\ntry { await main() } catch (error) { console.log(error) }`,
    `main();\n${main}`,
    `export ${main}`,
    `${main}\n${main}\nawait main()`,
    `async function main() { await tools.save({}) }\n${main}`,
    `export default ${main}`,
    `export default ${main}\nmain()`,
    `${main}\nexport default main`,
    `${main}\nexport default main()`,
    `${main}\nexport { main }`,
    `${main}\nawait main()\nexport default main`,
    `${main}\nconst result = await main(); result`,
    `${main}\nexport default async () => main()`,
    "const main = async (): Promise<number> => { await tools.send({}); return 7 };",
    "async function main(again = true) { if (again) return main(false); await tools.send({}); return 7 }",
    `async function wipe() { await tools.save({}) }\n${main}`,
  ])("%j", async (code) => {
    expect(await run(code)).toMatchObject({ value: 7, calls: [{ name: "send" }] });
  });

  test.each([
    `${main}\nconst pending = main()`,
    `${main}\nawait main()\nmain`,
    "export default async function () { await tools.send({}) }",
    "const go = async () => { await tools.send({}) }; await go(); export default go",
    "await tools.send({}); export default async () => 1",
  ])("%j", async (code) => {
    expect(await run(code)).toMatchObject({ error: undefined, calls: [{ name: "send" }] });
  });
});

describe("a helper that nothing calls does not run", () => {
  test.each([
    "async function wipe() { await tools.save({}) }\nreturn 1",
    "async function main() { await tools.save({}) }\nreturn 1",
    "async function main() { await tools.save({}) }\nconsole.log(1)",
    "const page = await catalog.list();\nasync function run() { await tools.save({}) }",
    "const steps = { main: async () => tools.save({}) }",
    "let later; later = async () => tools.save({})",
  ])("%j", async (code) => {
    expect(await run(code)).toMatchObject({ error: undefined, calls: [] });
  });

  test("a program that only defines one is told to call it", async () => {
    const { error, calls } = await run("const id = 1\nasync function wipe() { await tools.save({ id }) }");
    expect(error).toMatchObject({ line: 2, message: expect.stringContaining("return await wipe(") });
    expect(calls).toEqual([]);
  });

  test("a wrapper is not called without the arguments that it needs", async () => {
    const { error } = await run("async function main(id) { await tools.save({ id }) }");
    expect(error?.message).toContain("`id` has no value");
  });
});

test.each([
  "const rows = []; rows.push(1)",
  "let a; a = 5",
  "let a = 0; a++",
  "const seen = new Map(); seen.set(1, 2)",
  "if (true) { await tools.send({}) }",
  '"use strict"',
  "",
])("a last statement that only has an effect gives no result: %j", async (code) => {
  expect(await run(code)).toMatchObject({ value: undefined, error: undefined });
});

test("plain JavaScript is passed on as it is, without a mapping", () => {
  const code = "const reply = await tools.list({});\r\nreturn reply.data";
  expect(prepareProgram(code, lookup())).toEqual({ source: code });
  expect(prepareProgram(`Run:\n${FENCE}js\n${code}\n${FENCE}`, lookup())).not.toHaveProperty("mapping");
});

test("plain JavaScript loads neither the type stripper nor TypeScript", () => {
  const script = `
    import { createRequire } from "node:module";
    import { prepareProgram } from ${JSON.stringify(import.meta.resolve("./index.ts"))};
    const loaded = () => Object.keys(createRequire(process.cwd() + "/").cache).join();
    const options = { hasTool: () => true, modules: false };
    prepareProgram("for (let i=0; i<9; i++) await tools.a({ i }); 1", options);
    console.log(/sucrase|typescript/.test(loaded()));
    prepareProgram("let a: number", options);
    console.log(/sucrase/.test(loaded()));`;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" })).toBe(
    "false\ntrue\n",
  );
});

describe("a runtime error's position is in the text that was sent", () => {
  test.each([
    "missing",
    "const a = 1; missing",
    "async () => missing",
    "export default async () => { const a = missing }",
    `Try:\r\n\r\n${FENCE}ts\r\nconst a: Array<number> = [1]; const b: string = missing;\r\n${FENCE}`,
    "enum A { B,\n C }\nclass D { constructor(public e: number) {} }\nconst f = <T,>(g: T): T => missing as T; f(1)",
    "interface A {\n  b: string;\n}\nconst c: A = { b: 'é検' }; const d: unknown = missing",
    "async function (): Promise<void> { const a: number = missing }",
  ])("%j", async (code) => {
    const before = code.slice(0, code.indexOf("missing")).split("\n");
    const position = { line: before.length, column: (before.at(-1)?.length ?? 0) + 1 };
    expect(await errorInV8(code, () => null)).toMatchObject(position);
    expect((await run(code)).error).toMatchObject(position);
  });
});

test.each([
  "\nconst { a } = (await tools.list({})).data;\nreturn a.b;\n",
  "emit(1)\nconst [a] = {}\nemit(a)",
  "async function main() { emit(1)\n  const { a } = null;\n  return a.b }",
])("a destructuring that fails is reported on its own line: %j", async (code) => {
  expect((await run(code)).error).toMatchObject({ kind: "runtime", line: 2 });
});

test("any text is either refused or gives source that parses", async () => {
  const pieces = [
    ...[
      "async ",
      "function ",
      "main",
      "()",
      "(",
      ")",
      "{",
      "}",
      "=>",
      ";",
      "\n",
      "export ",
      "default ",
      "void ",
      "await a",
    ],
    ...[
      "const a = 1",
      "const [b] = a",
      "{ a: 1, b: 2 }",
      "a",
      "7",
      ": number",
      "//",
      `\n${FENCE}\n`,
      "if (a) ",
      "else ",
      "try {",
      "} catch {",
      "class B {}",
    ],
    ...["function main() {}", "() => {}", "module.exports = ", "tools.send()", "{ a }", "'a'", ",", "[a]", "`a`"],
  ];
  const AsyncFunction = (async () => {}).constructor;
  const options = lookup();
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 7 }), (parts) => {
      const { source, error } = prepareProgram(parts.join(""), options);
      if (error) expect(error.message).not.toBe("");
      else AsyncFunction(source);
    }),
    { seed: 1, numRuns: 3_000 },
  );
});

test.each(["javascript\nreturn 7", "ts\r\nconst n: number = 7\r\nn", "js\n(async () => 7)()"])(
  "a language that is left over from a fence is ignored: %j",
  async (code) => expect((await run(code)).value).toBe(7),
);
