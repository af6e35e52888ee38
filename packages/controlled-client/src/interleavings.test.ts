import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { gate, host, intercepted, ledger, socketError, statuses, tempPath } from "../test/host.ts";
import { SqliteJournal } from "./index.ts";

/** A journal that holds up the first commit that `matches`, and every later one, until it is told to go on. */
function stalling(path, matches) {
  const [stall, go] = [Promise.withResolvers(), Promise.withResolvers()];
  let stalled = false;
  const journal = intercepted(new SqliteJournal(path), (commit, types) => {
    stalled ||= matches(types, commit);
    if (!stalled) return undefined;
    stall.resolve(commit);
    return go.promise;
  });
  return { journal, reached: stall.promise, goOn: go.resolve };
}

const until = (condition) => vi.waitUntil(condition, 20_000);
const hasEvent = async (client, runId, type) => (await client.history(runId)).some((event) => event.type === type);

describe("an approval that crosses the ending of its run", () => {
  test.each(["lives", "dies"])("leaves no trace for the duplicate guard, if the owner %s", async (fate) => {
    const [path, slow, controller, { tool }] = [tempPath(), gate(), new AbortController(), ledger()];
    const tools = [tool("slow", slow), tool("pay", { needsApproval: true })];
    let frozen = false;
    const owning = stalling(path, () => frozen);
    const owner = host({ journal: owning.journal, tools, writeGraceMs: 60_000, ownerTimeoutMs: 300 });
    const running = owner.run("await Promise.all([tools.slow(), tools.pay()])", { signal: controller.signal });
    const { runId } = await slow.entered;
    await until(() => hasEvent(owner.client, runId, "approval.requested"));

    const approver = stalling(path, () => true);
    const [{ actionId }] = (await owner.client.inspect(runId)).pending;
    const approving = host({ journal: approver.journal, tools }).client.approve(actionId);
    await approver.reached;
    controller.abort();
    await until(() => hasEvent(owner.client, runId, "action.cancelled"));
    frozen = fate === "dies";
    if (frozen) await owning.reached;
    approver.goOn();
    await approving;
    slow.resolve(null);

    const other = host({ path, tools });
    await other.runner.resume(runId);
    const { pending } = await other.run("await tools.pay()");
    owning.goOn();
    await running;
    expect(pending[0].duplicateOf).toBeUndefined();
  });
});

describe("identical writes that ask for approval", () => {
  test("at the same moment are still told of each other", async () => {
    const [path, tools] = [tempPath(), [ledger().tool("pay", { needsApproval: true })]];
    const slower = stalling(path, (types) => types.includes("approval.requested"));
    const second = host({ journal: slower.journal, tools }).run("await Promise.all([tools.pay(), tools.pay()])");
    await slower.reached;
    const first = await host({ path, tools }).run("await tools.pay()");
    slower.goOn();
    const named = (await second).pending.map(({ duplicateOf }) => duplicateOf);
    expect(named).toEqual(Array(2).fill([first.pending[0].actionId]));
  });

  test("stay cancelled if the run ends while the request is being stored", async () => {
    const [path, controller, tools] = [
      tempPath(),
      new AbortController(),
      [ledger().tool("pay", { needsApproval: true })],
    ];
    const { journal, reached, goOn } = stalling(path, (types) => types.includes("approval.requested"));
    const { run } = host({ journal, tools });
    const running = run("await tools.pay()", { signal: controller.signal });
    await reached;
    controller.abort();
    await delay(10);
    goOn();
    expect(statuses(await running)).toEqual(["cancelled"]);
    expect((await run("await tools.pay()")).pending[0].duplicateOf).toBeUndefined();
  });

  test("are all asked about, however many there are", async () => {
    const { run } = host({ tools: [ledger().tool("pay", { needsApproval: true })] });
    const { pending } = await run("await Promise.all(Array.from({ length: 300 }, (_, n) => tools.pay({ n })))");
    expect(pending).toHaveLength(300);
  });
});

test("a write that its tool confirms is not made again, though a host says at that moment that it never started", async () => {
  const [path, { tool, calls }] = [tempPath(), ledger()];
  const other = host({ path, tools: [] });
  const reconcile = async (_, { actionId }) => {
    await other.runner.reconcile(actionId, { outcome: "not_started" });
    return { outcome: "completed", data: "found" };
  };
  const tools = [tool("pay", { execute: socketError, reconcile }), tool("ask", { needsApproval: true })];
  const { run, runner, approveAndResume } = host({ path, tools });
  const { runId } = await run("const { data } = await tools.pay(); await tools.ask(); return data");
  const result = await approveAndResume(await runner.resume(runId));
  expect([result.value, calls]).toEqual(["found", ["pay", "ask"]]);
});

describe("a late answer", () => {
  test("that is stored before its write is flagged is kept", async () => {
    const [path, { tool, calls }] = [tempPath(), ledger()];
    const journal = intercepted(new SqliteJournal(path), (_, types) => {
      if (types.includes("action.completed")) throw new Error("disk full");
    });
    const first = host({ journal, tools: [tool("pay")], ownerTimeoutMs: 100 });
    await expect(first.run("await tools.pay()", { runId: "r" })).rejects.toThrow("disk full");

    const { runner } = host({ path, tools: [tool("pay")] });
    const { pending } = await runner.resume("r");
    expect([pending[0].evidence, calls]).toEqual(["completed", ["pay"]]);
    await expect(runner.reconcile(pending[0].actionId, { outcome: "not_started" })).rejects.toThrow("did start");
  });

  test("that the write happened outlasts a retry that fails", async () => {
    const [pay, { tool }] = [gate(), ledger()];
    const path = tempPath();
    const first = host({ path, tools: [tool("pay", { ...pay, idempotent: true })], writeGraceMs: 1 });
    const running = first.run("await tools.pay()");
    const { runId, actionId } = await pay.entered;
    await Promise.all([first.runner.close(), running]);
    pay.resolve("paid");
    await until(async () => (await first.client.action(actionId)).evidence);

    const { runner } = host({ path, tools: [tool("pay", { execute: socketError, idempotent: true })] });
    expect((await runner.resume(runId)).pending).toMatchObject([{ evidence: "completed" }]);
  });
});

describe("an owner that froze while a write's start was being stored", () => {
  /** The start is in the journal, and the owner does not hear so until it is thawed. */
  async function frozenAfterStart(path, tools) {
    const [journal, frozen, thaw] = [new SqliteJournal(path), Promise.withResolvers(), Promise.withResolvers()];
    const commit = journal.commit.bind(journal);
    journal.commit = async (change) => {
      const result = await commit(change);
      if (!change.events.some((event) => event.includes('"action.started"'))) return result;
      frozen.resolve();
      return thaw.promise.then(() => result);
    };
    const running = host({ journal, tools, ownerTimeoutMs: 100 }).run("await tools.pay()", { runId: "r" });
    await frozen.promise;
    return () => {
      thaw.resolve();
      return running;
    };
  }

  test("does not make the write once it has been replaced, and says so", async () => {
    const [path, { tool, calls }] = [tempPath(), ledger()];
    const thaw = await frozenAfterStart(path, [tool("pay")]);
    expect((await host({ path, tools: [tool("pay")] }).runner.resume("r")).status).toBe("indeterminate");
    expect([(await thaw()).pending[0].evidence, calls]).toEqual(["not_started", []]);
  });

  test("does not say so of a later attempt, which may have happened", async () => {
    const [path, { tool, calls }] = [tempPath(), ledger()];
    const thaw = await frozenAfterStart(path, [tool("pay")]);
    const { runner } = host({ path, tools: [tool("pay", { execute: socketError })] });
    await runner.reconcile((await runner.resume("r")).pending[0].actionId, { outcome: "not_started" });
    await runner.resume("r");
    const { status, pending } = await thaw();
    expect([status, pending[0].evidence, calls]).toEqual(["indeterminate", undefined, ["pay"]]);
  });

  test("makes it if nobody has taken the run", async () => {
    const { tool, calls } = ledger();
    const thaw = await frozenAfterStart(tempPath(), [tool("pay")]);
    await delay(150);
    expect([(await thaw()).status, calls]).toEqual(["completed", ["pay"]]);
  });
});

describe("a run shows in the journal", () => {
  test("while its first write waits for an identical one", async () => {
    const [path, pay, { tool, calls }] = [tempPath(), gate(), ledger()];
    const { run } = host({ path, tools: [tool("pay", pay)], ownerTimeoutMs: 600_000 });
    const first = run("await tools.pay()");
    await pay.entered;
    const second = run("await tools.pay()");
    const { client } = host({ path, tools: [] });
    await until(async () => (await client.runs()).length === 2);
    pay.resolve(null);
    await Promise.all([first, second]);
    expect(calls).toHaveLength(2);
  });

  test("while it only computes, so that it can be cancelled", async () => {
    const { run, runner } = host({ tools: [], limits: { cpuMs: 30_000 } });
    const onEvent = ({ type, runId }) => type === "run.started" && runner.cancel(runId);
    expect((await run("for (;;);", { onEvent })).status).toBe("cancelled");
  });
});

test("closing a host waits for a run that it is just taking, and lets go of it", async () => {
  const [path, { tool, calls }] = [tempPath(), ledger()];
  const { journal, reached, goOn } = stalling(path, () => true);
  const { run, runner } = host({ journal, tools: [tool("put")] });
  const running = run("await tools.put()", { runId: "r" });
  await reached;
  const closed = runner.close().then(() => journal.close());
  await delay(10);
  goOn();
  await closed;
  expect([(await running).error.kind, calls]).toEqual(["unavailable", []]);
  expect(await host({ path, tools: [tool("put")] }).runner.recover()).toMatchObject([{ status: "completed" }]);
});
