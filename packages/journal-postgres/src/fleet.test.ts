import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROUTES } from "../test/cluster.ts";
import { newLedger, startMachine } from "../test/machine.ts";
import { PostgresJournal } from "./index.ts";

const RUNS = 1_000;
const RUNS_AT_ONCE = 8;
const PATIENTLY = { timeout: 300_000, interval: 20 };

const PROGRAM = `
  const { data } = await tools.look({});
  await tools.write({ key: "first", n: input });
  await Promise.all(["a", "b"].map((key) => tools.write({ key, n: input })));
  await tools[input % 10 === 0 ? "pay" : "write"]({ key: "last", n: input });
  return data + input`;

/** Four hosts that take runs from a queue and call `recover`. One that dies is replaced. */
async function startFleet(settings, journal) {
  const machines = await Promise.all([0, 1, 2, 3].map(() => startMachine(settings)));
  const queue = Array.from({ length: RUNS }, (_, n) => n);
  const fleet = { machines, queue, allowed: 0 };

  async function take(machine, alive) {
    while (alive() && queue.length > 0) {
      if (RUNS - queue.length >= fleet.allowed) {
        await delay(10);
        continue;
      }
      const input = queue.shift();
      const runId = `run-${input}`;
      // Only a run that never reached the journal is sent again. The others are for `recover` to find.
      if (!(await machine.call("run", PROGRAM, { runId, input })) && !(await journal.read(runId))) queue.push(input);
    }
  }
  async function recover(machine, alive) {
    while (alive() && queue.length > 0) await machine.call("recover").then(() => delay(100));
  }
  async function serve(slot) {
    for (;;) {
      const machine = machines[slot];
      const alive = () => machine.process.signalCode === null && machine.process.exitCode === null;
      await Promise.all([recover, ...Array(RUNS_AT_ONCE).fill(take)].map((lane) => lane(machine, alive)));
      expect(machine.process.exitCode, "A host crashed by itself.").toBeNull();
      if (!alive()) machines[slot] = await startMachine(settings);
      else if (queue.length === 0) return;
    }
  }
  return Object.assign(fleet, { drained: Promise.all(machines.map((_, slot) => serve(slot))) });
}

/** Each mishap strikes while runs are under way, and the queue is held back so that some are left for the next. */
async function disturb(fleet, { ledger, journal, cluster }) {
  const until = (condition) => vi.waitUntil(condition, PATIENTLY);
  /** One run at a time is let out whenever the fleet is short of work, until the condition holds. */
  const feedUntil = (condition) =>
    until(() => {
      if (RUNS - fleet.queue.length >= fleet.allowed) fleet.allowed++;
      return condition();
    });
  const getBusy = async () => {
    const target = ledger.effects().length + 100;
    fleet.allowed += 80;
    await until(() => ledger.effects().length >= target);
  };

  for (const [slot, when] of ["before", "after"].entries()) {
    await getBusy();
    await fleet.machines[slot].call("expect", { signal: "SIGKILL", when });
    await feedUntil(() => ledger.struck("SIGKILL").length > slot);
  }

  await getBusy();
  const sleeper = fleet.machines[2];
  await sleeper.call("expect", { signal: "SIGSTOP", when: "before" });
  const frozenRun = await feedUntil(() => ledger.struck("SIGSTOP")[0]);
  await until(async () => (await journal.read(frozenRun)).header.status === "indeterminate");
  // Until it answers, since a signal that came before it had quite stopped would be lost.
  const alarm = setInterval(() => sleeper.process.kill("SIGCONT"), 20);
  await sleeper.call("open").finally(() => clearInterval(alarm));

  for (const how of ["crash", "clean"]) {
    await getBusy();
    await cluster.restart(how);
  }

  // An owner dies, and the database with it.
  await getBusy();
  await cluster.restart("crash", async () => fleet.machines[3].process.kill("SIGKILL"));
  fleet.allowed = Number.POSITIVE_INFINITY;
  return frozenRun;
}

/** What an operator does. With no write under way on any host, the ledger has the last word on the unknown ones. */
async function settle({ machines }, { ledger, journal }) {
  const [operator] = machines;
  const reconciled = { completed: 0, not_started: 0 };
  await vi.waitUntil(async () => {
    await Promise.all(machines.map((machine) => machine.call("recover")));
    await Promise.all(machines.map((machine) => machine.call("finishWrites")));
    const happened = new Set(ledger.effects().map(({ actionId }) => actionId));
    const unfinished = (await journal.list({})).filter(({ finished }) => !finished);
    for (const { runId } of unfinished) {
      for (const { actionId, status } of (await operator.call("inspect", runId)).pending) {
        const outcome = happened.has(actionId) ? "completed" : "not_started";
        if (status === "awaiting_approval") await operator.call("approve", actionId);
        else await operator.call("reconcile", actionId, { outcome }).then(() => reconciled[outcome]++);
      }
    }
    return unfinished.length === 0;
  }, PATIENTLY);
  return reconciled;
}

test.for(ROUTES)(
  "a fleet that is $name repeats no write and loses no run through kills, a freeze and restarts of the database",
  { timeout: 900_000 },
  async (route, { skip }) => {
    skip(route.skip !== undefined, route.skip);
    const cluster = await route.start();
    onTestFinished(cluster.stop);
    const journal = new PostgresJournal({ connectionString: cluster.url });
    onTestFinished(() => journal.close());
    const ledger = newLedger();

    const fleet = await startFleet({ url: cluster.url, ledger: ledger.path, ownerTimeoutMs: 1_000 }, journal);
    const [frozenRun] = await Promise.all([disturb(fleet, { ledger, journal, cluster }), fleet.drained]);
    const reconciled = await settle(fleet, { ledger, journal });

    const effects = Map.groupBy(ledger.effects(), ({ runId }) => runId);
    expect(effects.size).toBe(RUNS);
    for (let n = 0; n < RUNS; n++) {
      const { status, value, actions } = await fleet.machines[n % 4].call("inspect", `run-${n}`);
      const made = effects.get(`run-${n}`);
      const recorded = actions.filter((action) => action.effect === "write" && action.status === "completed");
      expect([status, value]).toEqual(["completed", 7 + n]);
      expect(made.map(({ key }) => key).sort()).toEqual(["a", "b", "first", "last"]);
      expect(made.map(({ actionId }) => actionId).sort()).toEqual(recorded.map(({ actionId }) => actionId).sort());
    }
    // The frozen owner woke and wrote, and all that it could then do was to leave word of it.
    const { events } = await journal.read(frozenRun);
    expect(events).toContainEqual(expect.objectContaining({ type: "action.evidence", outcome: "completed" }));
    expect(Math.min(reconciled.completed, reconciled.not_started)).toBeGreaterThan(0);
  },
);
