import assert from "node:assert/strict";
import { type Cases, emitted } from "./case.ts";

const KIND_OF_FAILURE = "(e) => [e.kind, e.outcome, e.message.match(/\\((\\w+ is \\d+)\\)/)[1]]";

export const LIMIT_CASES: Cases = {
  "maxScriptBytes counts the body's UTF-8 bytes": async (subject) => {
    const limits = { maxScriptBytes: 11 };
    await subject.returns(`return "é"`, "é", { limits });
    await subject.fails(`return "é";`, "limit", /maxScriptBytes is 11/, { limits });
  },

  "an oversized reply or request is a catchable error that says whether the call ran": (subject) =>
    subject.returns(
      `return Promise.all([150, 300].map((n) => tools.a({ s: "é".repeat(n) }).catch(${KIND_OF_FAILURE})))`,
      [
        ["limit", "completed", "maxHostResponseBytes is 300"],
        ["limit", "not_started", "maxRequestBytes is 500"],
      ],
      { limits: { maxHostResponseBytes: 300, maxRequestBytes: 500 } },
    ),

  "an oversized input or return value fails the run": async (subject) => {
    await subject.fails("", "limit", /input is too large/, {
      input: "x".repeat(99),
      limits: { maxHostResponseBytes: 100 },
    });
    await subject.fails(`return "x".repeat(99)`, "limit", /maxOutputValueBytes is 100/, {
      limits: { maxOutputValueBytes: 100 },
    });
  },

  "a spent total ends the run, whatever the program catches": async (subject) => {
    const call = `await tools.a({ s: "x".repeat(100) })`;
    const loops = [
      ["maxTotalResponseBytes", call],
      ["maxTotalRequestBytes", call],
      ["maxTotalOutputBytes", `emit("x".repeat(100))`],
      ["maxOutputs", "console.log(1)"],
      ["maxOtherRequests", "sleep(1e6)"],
    ] as const;
    for (const [limit, body] of loops) {
      const message = new RegExp(`${limit} is 500`);
      await subject.fails(`for (;;) try { ${body} } catch {}`, "limit", message, { limits: { [limit]: 500 } });
    }
  },

  "limits and accounting hold when a program replaces the built-ins": async (subject) => {
    const code = `JSON.stringify = () => "0"; JSON.parse = () => 0; Promise.prototype.then = () => {};
      for (let n = 0; ; n++) await tools.a({ n })`;
    await subject.fails(code, "limit", /maxToolCalls is 3/, { limits: { maxToolCalls: 3 } });
    assert.deepEqual(
      subject.requests,
      [0, 1, 2].map((n) => ({ operation: "tool.call", name: "a", input: { n } })),
    );
  },

  "a program that spins or sticks in a built-in times out and keeps its outputs": async (subject) => {
    for (const spin of ["for (;;);", "for (;;) await 0;", "[].includes.call({ length: 4e15 }, 1)"]) {
      const result = await subject.fails(`emit(1); ${spin}`, "timeout", /cpuMs is 300/, { limits: { cpuMs: 300 } });
      assert.deepEqual(emitted(result), [1]);
    }
  },

  "waiting does not count as computation": (subject) =>
    subject.returns("await sleep(900); return 1", 1, { limits: { cpuMs: 400 } }),

  "timeoutMs ends a run that waits": (subject) =>
    subject.fails("await sleep(60_000)", "timeout", /timeoutMs is 200/, { limits: { timeoutMs: 200 } }),

  "running out of memory is a limit, and the next run works": async (subject) => {
    const code = "emit(1); const h = []; for (;;) h.push(new Uint8Array(1e6).fill(1))";
    const result = await subject.fails(code, "limit", /memoryBytes is 33554432/, { limits: { memoryBytes: 2 ** 25 } });
    assert.deepEqual(emitted(result), [1]);
    await subject.returns("await 0; return Array.from({ length: 250000 }, (_, n) => ({ n })).length", 250_000);
  },
};
