import assert from "node:assert/strict";
import { type Cases, emitted } from "./case.ts";

const ODD = "p\u0000q\udc00";

export const VALUE_CASES: Cases = {
  "only emitted, logged and returned values come out": async (subject) => {
    const code = `await tools.a({ secret: 1 }); emit({ type: "image", artifactId: "x" });
      console.log("n", 2, { a: [1] }); console.log({ b: 1 }); return input.n + 1`;
    const result = await subject.returns(code, 3, { input: { n: 2 } });
    assert.deepEqual(result.outputs, [
      { type: "json", value: { type: "image", artifactId: "x" } },
      { type: "json", value: 'n 2 {"a":[1]}' },
      { type: "json", value: { b: 1 } },
    ]);
  },

  "emit loses none of several values, and as a callback takes only the item": async (subject) => {
    const code = `emit("n", 1, [2]); [3].forEach(emit); new Set([4]).forEach(emit); new Map([["k", 5]]).forEach(emit)`;
    assert.deepEqual(emitted(await subject.returns(code, undefined)), ["n", 1, [2], 3, 4, 5]);
  },

  "the console fills placeholders, and has the methods that scripts use": async (subject) => {
    const code = `console.log("%s has %i%% of %o, %c%j %s", "Ann", 3.5, { a: 1 }, "color: red", "x");
      console.log("100%", "%s", 1); console.log("5%% %s"); console.log(); console.count("a"); console.count("a");
      for (const name of ["countReset", "clear", "time", "timeLog", "timeEnd", "groupEnd"]) console[name]("a");`;
    const expected = ['Ann has 3% of {"a":1}, "x" %s', "100% %s 1", "5%% %s", "", "a: 1", "a: 2"];
    assert.deepEqual(emitted(await subject.returns(code, undefined)), expected);
  },

  "an error class written for V8 works": (subject) =>
    subject.returns(
      "class Gone extends Error { constructor() { super('gone'); Error.captureStackTrace(this, Gone) } } return new Gone().message",
      "gone",
    ),

  "a date that did not parse is never sent as null": async (subject) => {
    const code = `const at = new Date("soon"); return [at, null, await tools.t({ a: [null, { at }] }).catch((e) => e.message)]`;
    await subject.returns(code, ["Invalid Date", null, "input.a[1].at is an invalid date."]);
    assert.deepEqual(subject.requests, []);
  },

  "requests carry the operation and its arguments, and nothing else": async (subject) => {
    const code = `await tools["a-b"](); await catalog.list({ limit: 2 }); await catalog.search("q"); await catalog.describe("a")`;
    await subject.returns(code, undefined);
    assert.deepEqual(subject.requests, [
      { operation: "tool.call", name: "a-b", input: {} },
      { operation: "catalog.list", options: { limit: 2 } },
      { operation: "catalog.search", query: "q" },
      { operation: "catalog.describe", name: "a" },
    ]);
  },

  "NUL and lone surrogates survive as source, input, argument, key, reply and output": async (subject) => {
    const code = `const s = "${ODD}"; const r = await tools[s]({ [s]: input }); emit(r); return [s.length, r[s] === s]`;
    const result = await subject.returns(code, [4, true], { input: ODD });
    assert.deepEqual(subject.requests, [{ operation: "tool.call", name: ODD, input: { [ODD]: ODD } }]);
    assert.deepEqual(emitted(result), [{ [ODD]: ODD }]);
  },

  "collections, small BigInts, dates and errors are converted": (subject) =>
    subject.returns(
      `return [await tools.tag({ ids: new Set([4, 5]) }), new Map([["a", 1]]), new Map([[1, 2]]), 5n, 2n ** 64n,
        new Date(0), new RangeError("r"), new Uint8Array([7]), 0 / 0]`,
      [
        { ids: [4, 5] },
        { a: 1 },
        [[1, 2]],
        5,
        "18446744073709551616",
        "1970-01-01T00:00:00.000Z",
        { name: "RangeError", message: "r" },
        [7],
        "NaN",
      ],
    ),

  "an input that JSON cannot hold is refused with its path, and no call is made": async (subject) => {
    const code = `const loop = { m: new Map() }; loop.m.set("k", [loop]);
      let deep = {}; for (let i = 0; i < 5000; i++) deep = { deep };
      const inputs = [loop, { a: [1, NaN] }, { "b c": 2n ** 64n }, { f() {} }, { keys: new Map().keys() }, deep];
      return Promise.all(inputs.map((x) => tools.t(x).catch((e) => e.kind + " " + e.message.replace(/(.deep)+/, ""))))`;
    await subject.returns(code, [
      "invalid_input input.m.k[0] is a circular reference.",
      "invalid_input input.a[1] is NaN, which JSON cannot hold.",
      'invalid_input input["b c"] is a BigInt too large for a number; convert it with String().',
      "invalid_input input.f is a function, which JSON cannot hold.",
      "invalid_input input.keys is an iterable; spread it into an array with [...value].",
      "invalid_input input nests deeper than 200 levels.",
    ]);
    assert.deepEqual(subject.requests, []);
  },

  "returning promises says that await is missing, and their calls are accounted for": async (subject) => {
    await subject.fails("return [1, 2].map((id) => tools.get({ id }))", "runtime", /value\[0\].*`await`.*missing/);
    assert.equal(subject.requests.length, 2);
  },

  "using a call's promise as its reply says that await is missing": async (subject) => {
    const { error } = await subject.fails("\nreturn tools.get({}).data", "runtime", /`await` is missing: `.data`/);
    assert.equal(error.line, 2);
  },

  "a promise never turns into [object Promise] or {}": async (subject) => {
    await subject.fails("return [1].map(async (n) => n).join()", "runtime", /`await`.*missing/);
    await subject.fails("return JSON.stringify({ a: tools.get({}) })", "runtime", /`await` is missing: `JSON.str/);
  },

  "a failed call, and nothing else, is a ToolError": (subject) =>
    subject.returns(
      `class Mine extends ToolError {}
      const failed = await tools.get({ n: NaN }).catch((error) => error);
      return [failed, new Mine(), new Error(), null].map((each) => [each instanceof ToolError, each instanceof Mine])`,
      [
        [true, false],
        [true, true],
        [false, false],
        [false, false],
      ],
    ),

  "an error that wraps others tells of them, once": async (subject) => {
    await subject.fails('throw new Error("a", { cause: new Error("b") })', "runtime", /^a \(Caused by: b\)$/);
    await subject.fails('throw new Error("a: b", { cause: new Error("b") })', "runtime", /^a: b$/);
    await subject.fails("await Promise.any([1, 2].map((n) => Promise.reject({ n })))", "runtime", /{"n":1}; {"n":2}/);
  },

  "reading a payload's field from the reply itself points to .data": (subject) =>
    subject.returns(
      `const r = await tools.list({ data: { items: [1] }, text: "", attachments: [], truncated: false });
      try { r.items } catch (e) { return [e.message.includes("\`.data.items\`"), r.other === undefined, { ...r }.data] }`,
      [true, true, { items: [1] }],
    ),

  "a reply that is used as text fails, and is not sent on as [object Object]": async (subject) => {
    const code = `const r = await tools.read({ data: "a", attachments: [] }); await tools.send({ body: "File: " + r })`;
    await subject.fails(code, "runtime", /not text or a number.*`\.data`/);
    assert.equal(subject.requests.length, 1);
  },

  "a page of the catalog that is used as its list points to .tools, and is its own .data": (subject) =>
    subject.returns(
      `const page = await catalog.search("q");
      const fix = (use) => { try { use() } catch (e) { return e.message.split("use ")[1] } };
      return [page, page.data.tools, page.nextCursor, ...[() => page.length, () => page[0], () => [...page]].map(fix)]`,
      [{ tools: [] }, [], null, "`.tools.length`.", "`.tools[0]`.", "`.tools`."],
      { handler: () => ({ tools: [] }) },
    ),

  "tools lists the real names and is not a thenable": (subject) =>
    subject.returns(
      `return [Object.keys(tools), typeof tools.then, "a" in tools, "z" in tools]`,
      [["a", "__proto__"], "undefined", true, false],
      {
        toolNames: ["a", "__proto__"],
      },
    ),

  "any registered name is callable": async (subject) => {
    const toolNames = ["then", "constructor", "__proto__", "toString", "検索"];
    await subject.returns("for (const name of input) await tools[name]()", undefined, { toolNames, input: toolNames });
    assert.deepEqual(
      subject.requests,
      toolNames.map((name) => ({ operation: "tool.call", name, input: {} })),
    );
  },

  "a program may declare the runtime's names": (subject) =>
    subject.returns(
      "const tools = 1; let catalog = 2; var emit = 3; const input = 4; function sleep() { return 5 } return tools + catalog + emit + input + sleep()",
      15,
    ),

  "the expected web globals give Node's answers": (subject) =>
    subject.returns(
      `return [btoa("ok"), new TextEncoder().encode("é").length, new URL("x://h/p?q=1").searchParams.get("q"),
        (1234.5).toLocaleString("de-DE"), (1234.5).toLocaleString(), ["b", "a", "B"].sort((a, b) => a.localeCompare(b)),
        new Date(0).toLocaleDateString(), structuredClone(new Map([["a", [1]]]))]`,
      ["b2s=", 2, "1", "1.234,5", "1,234.5", ["a", "b", "B"], "1/1/1970", { a: [1] }],
    ),
};
