import { expect, test, vi } from "vitest";
import { gate, host, ledger, tempPath } from "../test/host.ts";
import { FixtureProgramSandbox } from "./index.ts";

async function approvedRun({ runner, client }, subject) {
  const { runId, pending } = await runner.for(subject).run("await tools.pay()");
  await client.approve(pending[0].actionId);
  return runId;
}

const pay = ledger().tool("pay", { needsApproval: true });

test("an interrupted run is recovered although one of its branches waits for approval", async () => {
  const [path, slow, { tool, read, calls }] = [tempPath(), gate(), ledger()];
  const first = host({ path, tools: [pay, tool("put"), read("get", slow)] });
  const running = first.run("await Promise.all([tools.pay(), tools.get().then(() => tools.put())])");
  const { runId } = await slow.entered;
  await vi.waitUntil(async () => (await first.client.inspect(runId)).pending.length > 0, 20_000);
  await Promise.all([first.runner.close(), running]);

  const { runner } = host({ path, tools: [pay, tool("put"), read("get")] });
  expect([await runner.recover(), calls]).toMatchObject([[{ status: "paused" }], ["get", "get", "put"]]);
  expect(await runner.recover()).toEqual([]);
});

test("a run that needs another sandbox is reported once, and does not grow with each recover", async () => {
  const path = tempPath();
  const home = host({ path, tools: [pay] });
  const runId = await approvedRun(home, "ann");
  const { runner, client } = host({ path, tools: [pay], sandbox: new FixtureProgramSandbox() });
  expect(await runner.recover()).toMatchObject([{ error: { kind: "unavailable" } }]);
  const events = await client.history(runId);
  expect([await runner.recover(), (await runner.resume(runId)).error.kind]).toEqual([[], "unavailable"]);
  expect(await client.history(runId)).toEqual(events);
  expect(await home.runner.recover()).toMatchObject([{ status: "completed" }]);
});

test("a run that cannot be recovered is named, and the results of the others are not lost", async () => {
  let gone = "";
  const both = host({ tools: (subject) => (subject === gone ? Promise.reject(new Error("No such user")) : [pay]) });
  const runIds = [await approvedRun(both, "ann"), await approvedRun(both, "bob")];
  gone = "ann";
  await expect(both.runner.recover()).rejects.toMatchObject({
    message: expect.stringContaining(`${runIds[0]}: No such user`),
    errors: [{ message: "No such user" }],
    results: [{ runId: runIds[1], status: "completed" }],
  });
});

test("a run that another host finishes and prunes meanwhile is passed over", async () => {
  const path = tempPath();
  const [quick, slow] = [host({ path, tools: [pay] }), host({ path, tools: [pay] })];
  await approvedRun(quick, "ann");
  const listed = await slow.journal.list({ recoverableAt: Date.now() });
  await quick.runner.recover();
  expect([listed.length, await quick.client.prune({ subject: "ann" })]).toEqual([1, 1]);
  vi.spyOn(slow.journal, "list").mockResolvedValue(listed);
  expect(await slow.runner.recover()).toEqual([]);
});

test("watching a live run reads none of its events, and closing the host ends the watch quietly", async () => {
  const [path, slow] = [tempPath(), gate()];
  const running = host({ path, tools: [ledger().tool("put", slow)], ownerTimeoutMs: 600_000 }).run("await tools.put()");
  await slow.entered;
  const { runner, journal } = host({ path, tools: [] });
  const read = vi.spyOn(journal, "read");
  const recovering = runner.recover();
  await vi.waitUntil(() => read.mock.settledResults.length > 1, 20_000);
  await runner.close();
  expect([await recovering, read.mock.settledResults.flatMap(({ value }) => value.events)]).toEqual([[], []]);
  slow.resolve(null);
  await running;
});

test("a sandbox that throws on start does not leave its run owned for ever", async () => {
  const path = tempPath();
  const sandbox = new FixtureProgramSandbox();
  vi.spyOn(sandbox, "start").mockImplementationOnce(() => {
    throw new Error("No engine");
  });
  const { run, runner } = host({ path, tools: [], sandbox });
  await expect(run("return 1", { runId: "r" })).rejects.toThrow("No engine");
  expect(await runner.recover()).toMatchObject([{ value: 1 }]);
});

test("the unknown write of a subject whose tools can no longer be looked up can be settled and erased", async () => {
  let tools = [ledger().tool("put", { execute: () => Promise.reject(new Error("socket hang up")) })];
  const { runner, client } = host({ tools: () => tools });
  const { runId, pending } = await runner.for("ann").run("await tools.put()");
  tools = undefined;
  await runner.cancel(runId);
  await runner.reconcile(pending[0].actionId, { outcome: "failed", message: "It bounced." });
  expect(await client.prune({ subject: "ann" })).toBe(1);
});
