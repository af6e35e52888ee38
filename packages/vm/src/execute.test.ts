import { setTimeout as delay } from "node:timers/promises";
import { execute, MAX_CONCURRENT_TOOL_CALLS, MAX_HOST_RESPONSE_BYTES, MAX_SCRIPT_BYTES } from "@x/vm";
import { expect, test, vi } from "vitest";

const nothing = () => {};

test("a guest has no filesystem, network, environment or modules", async () => {
  const code = `const names = ["process", "require", "fetch", "std", "os", "WebAssembly", "WeakRef", "XMLHttpRequest"];
    return [names.filter((name) => name in tools.a.constructor("return this")()), await import("node:fs").catch(() => "no")]`;
  expect((await execute(code, nothing)).value).toEqual([[], "no"]);
});

test("at most eight tool calls are in the handler, and catalog requests do not wait behind them", async () => {
  const gate = Promise.withResolvers();
  let active = 0;
  let peak = 0;
  const handler = async (request) => {
    if (request.operation === "catalog.list") return;
    if (request.operation === "catalog.search") return gate.resolve();
    peak = Math.max(peak, ++active);
    await gate.promise;
    await delay(1);
    active--;
    return request.input.n;
  };
  const code = `const calls = Array.from({ length: 30 }, (_, n) => tools.a({ n }));
    await catalog.list(); await catalog.search("open the gate"); return Promise.all(calls)`;
  expect((await execute(code, handler)).value).toEqual([...Array(30).keys()]);
  expect([peak, MAX_CONCURRENT_TOOL_CALLS]).toEqual([8, 8]);
});

test("calls that are still queued when the run is cancelled never start", async () => {
  const controller = new AbortController();
  const handler = vi.fn(async () => controller.abort());
  const options = { signal: controller.signal, limits: { maxConcurrentToolCalls: 1 } };
  await execute("await Promise.all([tools.a(), tools.b()])", handler, options);
  await delay(20);
  expect(handler).toHaveBeenCalledTimes(1);
});

test("a signal that has already aborted runs nothing", async () => {
  const handler = vi.fn();
  expect((await execute("await tools.a()", handler, { signal: AbortSignal.abort() })).error.kind).toBe("cancelled");
  expect(handler).not.toHaveBeenCalled();
});

test("the default size limits hold to the byte", async () => {
  expect((await execute("return 1".padEnd(MAX_SCRIPT_BYTES), nothing)).value).toBe(1);
  expect((await execute("return 1".padEnd(MAX_SCRIPT_BYTES + 1), nothing)).error.kind).toBe("limit");
  const code = "return tools.a({ extra: input }).then((text) => text.length + 2, (e) => e.kind)";
  const handler = ({ input }) => "x".repeat(MAX_HOST_RESPONSE_BYTES - 2 + input.extra);
  expect((await execute(code, handler, { input: 0 })).value).toBe(MAX_HOST_RESPONSE_BYTES);
  expect((await execute(code, handler, { input: 1 })).value).toBe("limit");
});

test("a reply is converted like any value, and one that cannot be is invalid_output", async () => {
  expect((await execute("return tools.a()", () => ({ ids: new Set([1]) }))).value).toEqual({ ids: [1] });
  const loop = { a: [] };
  loop.a.push(loop);
  expect((await execute("return tools.a()", () => loop)).error).toMatchObject({
    kind: "invalid_output",
    outcome: "completed",
    message: "The reply.a[0] is a circular reference.",
  });
});

test("an asynchronous validator lets nothing through", async () => {
  const result = await execute("emit(1)", nothing, { validateOutput: async () => {} });
  expect(result).toMatchObject({
    outputs: [],
    error: { kind: "blocked", message: expect.stringContaining("synchronous") },
  });
});

test("the value is whole, and the text for the model is shortened", async () => {
  const result = await execute(`return { rows: Array(9000).fill("abcdefgh"), next: "p2" }`, nothing);
  expect(result.value.rows).toHaveLength(9000);
  expect(Buffer.byteLength(result.text)).toBeLessThanOrEqual(40_000);
  expect(JSON.parse(result.text).next).toBe("p2");
});

test("an unclosed bracket is reported at the program's end", async () => {
  expect((await execute("if (1) {\n  emit(1)", nothing)).error).toMatchObject({ kind: "syntax", line: 2 });
});

test("misuse rejects", async () => {
  await expect(execute(undefined, nothing)).rejects.toThrow("must be a string");
  await expect(execute("", nothing, { limits: { cpu: 1 } })).rejects.toThrow('Unknown limit "cpu"');
  await expect(execute("", nothing, { input: { f() {} } })).rejects.toThrow("input.f is a function");
});
