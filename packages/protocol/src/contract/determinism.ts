import assert from "node:assert/strict";
import { resolveLimits } from "../limits.ts";
import type { Delivery, GuestRequest, ProgramOutcome, ProgramSandbox, Recording } from "../sandbox.ts";
import type { Cases } from "./case.ts";

const SEED = "0123456789abcdef0123456789abcdef";

interface Trace {
  requests: GuestRequest[];
  recording: Recording;
  outcome: ProgramOutcome;
}

/** Drives the port by hand: each time the guest is idle, its newest request is answered, a second later. */
function drive(sandbox: ProgramSandbox, source: string, recording?: Recording, toolNames = ["a"]): Promise<Trace> {
  return new Promise((resolve) => {
    const requests: GuestRequest[] = [];
    const deliveries: Delivery[] = [...(recording?.deliveries ?? [])];
    const answers = [...(recording?.answers ?? [])];
    const execution = sandbox.start(
      { source, seed: SEED, startedAt: 1_000, limits: resolveLimits(), recording },
      {
        onRequest: (requestId, request) => {
          requests[requestId] = request;
        },
        onIdle() {
          const requestId = requests.findLastIndex((_, id) => deliveries.every((each) => each.requestId !== id));
          const delivery = { requestId, now: 2_000 + 1_000 * deliveries.length, ok: true, json: String(requestId) };
          deliveries.push(delivery);
          execution.deliver(delivery);
        },
        onAnswer: (answer) => answers.push(answer),
        onEnd: (outcome) => resolve({ requests, recording: { deliveries, answers }, outcome }),
        onTimerCleared() {},
        onOutput() {},
        judge: () => undefined,
        toolNames: () => toolNames,
      },
    );
  });
}

const RACING = `const log = [];
  const chain = async (name) => { log.push([name, await tools.a({ r: Math.random() }), Date.now()]); await tools.a({ name }) };
  const all = [chain("x"), chain("y"), sleep(5).then(() => log.push(Object.keys(tools)))];
  const winner = await Promise.race(all.map((p, i) => p.then(() => i)));
  await Promise.all(all);
  return { log, winner }`;

export const DETERMINISM_CASES: Cases = {
  "nothing of one run is visible to the next": async (subject) => {
    const first = await subject.run("globalThis.x = 1; Array.prototype.map = null; return Math.random()");
    const code = "return [typeof x, typeof [].map, Math.random() === input]";
    await subject.returns(code, ["undefined", "function", false], { input: first.value });
  },

  "a seed gives the same numbers in every sandbox and release": (subject) =>
    subject.returns(
      "return [Math.random(), crypto.randomUUID()]",
      [0.542046014768351, "5b560295-77e4-4026-9961-b6bcb5a9718b"],
      { seed: SEED },
    ),

  "the clock is the latest reading, in UTC": (subject) =>
    subject.returns(
      `const start = Date.now(); for (let i = 0; i < 2e5; i++); const still = +new Date(); await sleep(20);
      return [start, still, Date.now(), performance.now(), new Date(2020, 6, 1).toISOString(), new Date().getHours(),
        new Intl.DateTimeFormat().format(), Date().slice(0, 33)]`,
      [5, 5, 25, 20, "2020-07-01T00:00:00.000Z", 0, "1/1/1970", "Thu Jan 01 1970 00:00:00 GMT+0000"],
      { now: () => 5 },
    ),

  "timers fire in order and can be cleared": (subject) =>
    subject.returns(
      `const log = []; clearTimeout(setTimeout(() => log.push("never"), 1));
      setTimeout((x) => log.push(x), 0, "timeout"); queueMicrotask(() => log.push("micro")); await sleep(1);
      await new Promise((done) => { const h = setInterval(() => log.push("tick") === 4 && done(clearInterval(h)), 2) });
      await sleep(30); return log`,
      ["micro", "timeout", "tick", "tick"],
    ),

  "a recording replays exactly, from any point, however it is batched": async ({ sandbox }) => {
    const first = await drive(sandbox, RACING);
    assert.deepEqual(first.outcome, { value: { log: [["a"], ["y", 1, 3_000], ["x", 0, 5_000]], winner: 2 } });
    const { deliveries, answers } = first.recording;
    for (const length of [1, 3, deliveries.length]) {
      const recording = { deliveries: deliveries.slice(0, length), answers };
      assert.deepEqual(await drive(sandbox, RACING, recording, ["changed"]), first);
    }
  },

  "a recording that does not fit the program ends as diverged": async ({ sandbox }) => {
    const { recording } = await drive(sandbox, RACING);
    for (const source of ["await tools.a(); await tools.a()", "return 1"]) {
      assert.equal((await drive(sandbox, source, recording)).outcome.error?.kind, "diverged");
    }
  },
};
