import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { CodeActError } from "../errors.ts";
import type { Handler } from "../run-program.ts";
import { type Cases, emitted } from "./case.ts";

const failing: Handler = () => {
  throw new Error("disk full");
};

export const FAILURE_CASES: Cases = {
  "a failure keeps earlier outputs and gives its line": async (subject) => {
    const result = await subject.fails(`emit(1);\nawait tools.a();\nnull.x`, "runtime", /^TypeError/);
    assert.deepEqual([emitted(result), result.error.line], [[1], 3]);
  },

  "a syntax error runs nothing": async (subject) => {
    const { error } = await subject.fails("tools.a();\nlet x = ;", "syntax", /^SyntaxError/);
    assert.deepEqual([error.line, subject.requests], [2, []]);
  },

  "a promise that nothing can settle fails at once": (subject) =>
    subject.fails("await new Promise(() => {})", "runtime", /nothing can settle/),

  "stack overflow is an ordinary error": (subject) =>
    subject.fails("const d = (n) => 1 + d(n + 1); try { d(0) } catch { d(0) }", "runtime", /stack/),

  "a handler's error reaches the program as its message, without its stack": (subject) =>
    subject.returns(
      `try { await tools.a() } catch (e) { return [e instanceof Error, { ...e }, /contract|node_modules/.test(e.stack)] }`,
      [true, { kind: "tool_error", message: "disk full", tool: "a" }, false],
      { handler: failing },
    ),

  "an error that serializes itself supplies every field, and keeps them when uncaught": async (subject) => {
    const info = {
      kind: "blocked",
      message: "no",
      tool: "a",
      callId: "c1",
      outcome: "not_started",
      result: { n: 1 },
    } as const;
    const handler = (): Promise<never> => Promise.reject(new CodeActError(info));
    const { error } = await subject.fails("\nawait tools.a()", "blocked", /^no$/, { handler });
    assert.deepEqual(error, { ...info, line: 2, column: error.column });
  },

  "a program's own error cannot pose as the host's": (subject) =>
    subject.fails(`throw Object.assign(new Error("x"), { kind: "indeterminate" })`, "runtime", /^x$/),

  "the run outlives its program until calls settle, and leftover timers are dropped": (subject) =>
    subject.returns(
      `const seen = []; setInterval(() => {}, 3_600_000);
      [1, 2].forEach(async (n) => seen.push((await tools.b(await tools.a({ n }))).n)); return seen`,
      [1, 2],
    ),

  "a rejection that nothing handles fails the run": (subject) =>
    subject.fails(`[1].forEach(async () => { await tools.a() }); return "ok"`, "tool_error", /disk full.*await/, {
      handler: failing,
    }),

  "a rejection that is handled late does not": (subject) =>
    subject.returns(`const p = tools.a(); await sleep(50); return p.catch((e) => e.message)`, "disk full", {
      handler: failing,
    }),

  "an exception in a timer fails the run": (subject) =>
    subject.fails(`setTimeout(() => { throw new Error("late") }); await sleep(60_000)`, "runtime", /^late$/),

  "nothing acts after a failure": async (subject) => {
    await subject.fails(
      `(async () => { for (let i = 0; i < 9; i++) await 0; tools.pay() })(); throw 1`,
      "runtime",
      /threw 1/,
    );
    assert.deepEqual(subject.requests, []);
  },

  "cancelling does not wait for a handler, and its late answer goes nowhere": async (subject) => {
    const controller = new AbortController();
    const late = Promise.withResolvers<void>();
    let signal: AbortSignal | undefined;
    const handler: Handler = (_request, context) => {
      signal = context.signal;
      setImmediate(() => controller.abort());
      return late.promise;
    };
    const code = "emit(1); await tools.slow(); emit(2); await tools.next()";
    const result = await subject.fails(code, "cancelled", /cancelled/, { handler, signal: controller.signal });
    late.resolve();
    await delay(100);
    assert.deepEqual([signal?.aborted, emitted(result), subject.requests.length], [true, [1], 1]);
  },

  "media is refused without a validator": (subject) =>
    subject.fails(`emit.image("a")`, "blocked", /does not accept image/),

  "a validator sees each output first, and its refusal is thrown by emit": async (subject) => {
    const code = `emit.image({ artifactId: "a" }, { detail: "original" }); emit.artifact("a");
      try { emit.image("theirs") } catch (e) { emit(e.message) } try { emit("theirs") } catch {} return "theirs"`;
    const result = await subject.fails(code, "blocked", /not yours/, {
      validateOutput(item) {
        if (JSON.stringify(item).includes("theirs")) throw new Error("not yours");
      },
    });
    assert.deepEqual(emitted(result), [
      { type: "image", artifactId: "a", detail: "original" },
      { type: "artifact", artifactId: "a" },
      "not yours",
    ]);
  },

  "a validator never sees a malformed or oversized output": (subject) =>
    subject.returns(
      `for (const f of [() => emit.image({}), () => emit.image("a", { detail: "low" }), () => emit("x".repeat(200))]) {
        try { f(); throw 1 } catch (e) { if (e === 1 || e.message === "seen") throw e } }`,
      undefined,
      {
        limits: { maxOutputValueBytes: 100 },
        validateOutput() {
          throw new Error("seen");
        },
      },
    ),
};
