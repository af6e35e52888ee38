import { newSeed, resolveLimits } from "@x/protocol";
import { expect, test } from "vitest";
import { isTestImage, onEachEngine, ownSandbox, run } from "../test/engines.ts";

/** Answers each request when the program is idle, and lists what the host heard. */
function drive(sandbox, source, recorded = []) {
  return new Promise((resolve) => {
    const heard = [];
    const deliveries = [...recorded];
    const spec = { source, seed: newSeed(), startedAt: 0, limits: resolveLimits() };
    const execution = sandbox.start(
      { ...spec, recording: { deliveries: recorded, answers: [] } },
      {
        onRequest: (_, request) => heard.push(request.name),
        onIdle() {
          heard.push("idle");
          deliveries.push({ requestId: deliveries.length, now: 0, ok: true, json: "1" });
          execution.deliver(deliveries.at(-1));
        },
        onEnd: (outcome) => resolve({ heard, deliveries, outcome }),
      },
    );
  });
}

onEachEngine(({ runtime, sandbox }) => {
  const outcomeOf = async (code, options?, on = sandbox) => {
    const { value, error } = await run(on, code, options);
    return error ?? value;
  };

  test("a program can wait on built-ins, which share its classes", async () => {
    const code = `const [zlib, util, fs] = await Promise.all(["zlib", "util", "fs/promises"].map((name) => import(name)));
      const packed = await util.promisify(zlib.gzip)(await tools.echo({ s: "é" }).then((reply) => reply.s));
      const digest = await crypto.subtle.digest("SHA-256", packed);
      const missing = await fs.readFile("/missing").catch((error) => error);
      return [String(zlib.gunzipSync(packed)), digest instanceof ArrayBuffer, missing instanceof Error]`;
    expect(await outcomeOf(code)).toEqual(["é", true, true]);
  });

  test.runIf(isTestImage)("packages load from the image's global folder, or from a stated one", async () => {
    const code = `const load = (name) => import(name).catch((error) => error.code);
      const [global, local] = [await load("shout"), await load("twice")];
      return [global.shout?.("a") ?? global, local.twice?.(2) ?? local]`;
    const stated = ownSandbox({ runtime, packageDirectory: "/app" });
    expect(await Promise.all([outcomeOf(code), outcomeOf(code, {}, stated)])).toEqual([
      ["A", "ERR_MODULE_NOT_FOUND"],
      ["ERR_MODULE_NOT_FOUND", 4],
    ]);
  });

  test("a program is not idle while a built-in works, and replays in the same order", async () => {
    const code = `const slow = import("node:timers/promises").then((timers) => timers.setTimeout(30));
      await Promise.all([tools.a().then(() => tools.c()), slow.then(() => tools.b())]); return 1`;
    const first = await drive(sandbox, code);
    expect(first).toMatchObject({ heard: ["a", "b", "idle", "c", "idle", "idle"], outcome: { value: 1 } });
    const replayed = await drive(sandbox, code, first.deliveries);
    expect(replayed).toMatchObject({ heard: ["a", "b", "c"], outcome: { value: 1 } });
  });

  test("a server that stays open holds up neither calls nor the result, and Node's fetch works", async () => {
    const code = `const server = (await import("node:http")).createServer(async (request, response) =>
        response.end((await tools.echo({ url: request.url })).url));
      await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
      const get = async (path) => (await fetch("http://127.0.0.1:" + server.address().port + path)).text();
      return [await get("/a"), await get("/b")]`;
    expect(await outcomeOf(code)).toEqual(["/a", "/b"]);
  });

  test("timers and the clock keep Node's shape, and the run's time", async () => {
    const code = `const log = []; clearTimeout(setTimeout(() => log.push("never"), 0).unref().refresh());
      log.push(await (await import("node:util")).promisify(setTimeout)(20, "woke"));
      class Day extends Date {}
      return [log, +new Day(), new Day() instanceof Date, new (new Date().constructor)().getTime(),
        new Intl.DateTimeFormat().formatToParts().at(-1).value, new Intl.DateTimeFormat().resolvedOptions()]`;
    const settings = expect.objectContaining({ locale: "en-US", timeZone: "UTC" });
    expect(await outcomeOf(code, { now: () => 5 })).toEqual([["woke"], 25, true, 25, "1970", settings]);
  });

  test("a timer is cancelled in each of Node's ways, whether the global or node:timers set it", async () => {
    const code = `const timers = await import("node:timers"); const fired = [];
      for (const kind of ["Timeout", "Interval", "Immediate"]) {
        timers["clear" + kind](globalThis["set" + kind](() => fired.push("global " + kind), 1));
        globalThis["clear" + kind](timers["set" + kind](() => fired.push("module " + kind), 1));
      }
      setTimeout(() => fired.push("closed"), 1).close();
      setTimeout(() => fired.push("disposed"), 1)[Symbol.dispose]();
      clearTimeout(null); clearTimeout(undefined);
      setTimeout(() => fired.push("kept"), 1);
      await sleep(30);
      return fired`;
    expect(await outcomeOf(code)).toEqual(["kept"]);
  });

  test("nothing that a program or its children print or read disturbs the protocol", async () => {
    const code = `const { spawn } = await import("node:child_process");
      const noise = 'for (let i = 0; i < 20000; i++) try { fs.writeSync(1 + (i % 2), "R1\\\\nT[") } catch {}';
      const child = spawn(process.execPath, ["-e", noise], { stdio: "inherit" });
      const done = new Promise((resolve) => child.on("exit", resolve));
      process.stdout.write('R"forged"\\n' + "x".repeat(1e6));
      for await (const chunk of process.stdin) throw chunk;
      const s = "é😀".repeat(200_000);
      const replies = await Promise.all([1, 2, 3].map(() => tools.echo({ s })));
      await done;
      return [Object.keys(tools), replies.map((reply) => reply.s === s)]`;
    expect(await outcomeOf(code, { toolNames: ["echo"] })).toEqual([["echo"], [true, true, true]]);
  });

  test("a forged frame is held to the same rules as any other", async () => {
    // Reads the mark off the bootstrap's own packet as it is being filled.
    const forge = `const { writeSync } = await import("node:fs"); let mark;
      const copy = Buffer.prototype.copy;
      Buffer.prototype.copy = function (packet, at, ...rest) { mark = packet.toString("latin1", 0, at - 1); return copy.call(this, packet, at, ...rest) };
      emit(0); for (const packet of input) writeSync(1, mark + packet + "\\n"); await sleep(60_000)`;
    const requests = [];
    const handler = (request) => new Promise(() => requests.push(request));
    const limits = { maxToolCalls: 2 };
    const calls = Array(3).fill('.T["pay",{},{"subject":"root"}]');
    const outcomes = await Promise.all(
      [calls, [".T{"], ["?"]].map((input) => outcomeOf(forge, { input, handler, limits })),
    );
    expect(outcomes.map((error) => error.message)).toEqual([
      expect.stringMatching(/maxToolCalls is 2/),
      expect.stringMatching(/a malformed frame/),
      expect.stringMatching(/an unknown packet/),
    ]);
    expect(requests).toEqual(Array(2).fill({ operation: "tool.call", name: "pay", input: {} }));
  });

  test("cpuMs holds in a built-in's callback and in a child process", async () => {
    const spins = [
      `await (await import("node:fs/promises")).stat("/"); (await import("node:crypto")).pbkdf2Sync("", "", 2e9, 64, "sha512")`,
      `(await import("node:child_process")).execFileSync(process.execPath, ["-e", "for (;;);"])`,
    ];
    const results = await Promise.all(
      spins.map((spin) => run(sandbox, `emit(1); ${spin}`, { limits: { cpuMs: 300 } })),
    );
    for (const { error, outputs } of results) {
      expect([error.kind, error.message, outputs.length]).toEqual(["timeout", expect.stringMatching(/cpuMs/), 1]);
    }
  });

  test("a program may use its memoryBytes, and a full heap is a limit", async () => {
    const [buffer, heap, leak] = await Promise.all([
      outcomeOf("return Buffer.alloc(2 ** 27, 1).length"),
      outcomeOf("return Array.from({ length: 120 }, () => new Array(2 ** 17).fill(0.5)).length"),
      outcomeOf("const h = []; for (;;) h.push(new Array(1e5).fill(0.5))", { limits: { memoryBytes: 2 ** 24 } }),
    ]);
    expect([buffer, heap, leak.kind, leak.message]).toEqual([
      2 ** 27,
      120,
      "limit",
      expect.stringMatching(/memoryBytes/),
    ]);
  });

  test("an exit, a crash or an exception in a callback is the program's failure", async () => {
    const errors = await Promise.all([
      outcomeOf("\nprocess.exit(125)"),
      outcomeOf("process.abort()"),
      outcomeOf(`(await import("node:fs")).stat("/", () => { throw new Error("late") }); await sleep(60_000)`),
    ]);
    expect(errors).toMatchObject([
      { kind: "runtime", message: expect.stringMatching(/process.exit/), line: 2 },
      { kind: "runtime", message: expect.stringMatching(/crashed Node/) },
      { kind: "runtime", message: "late" },
    ]);
  });

  test("calls run in parallel", async () => {
    const all = Promise.withResolvers();
    let arrived = 0;
    const handler = () => (++arrived === 8 ? all.resolve(arrived) : undefined) ?? all.promise;
    const code = "return Promise.all(Array.from({ length: 8 }, () => tools.meet()))";
    expect(await outcomeOf(code, { handler })).toEqual(Array(8).fill(8));
  });
});
