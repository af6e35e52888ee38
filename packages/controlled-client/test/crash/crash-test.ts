import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Resolves to what the child printed, or to `undefined` if it was killed. */
function child(settings) {
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [join(import.meta.dirname, "child.ts"), JSON.stringify(settings)], (error, stdout) => {
      if (error && error.signal !== "SIGKILL") reject(error);
      else resolve(error ? undefined : JSON.parse(stdout));
    });
  });
}

/** Compares a run's events with the ledger of what really happened. */
function audit(events, effects, finished) {
  const last = new Map(
    events.filter((event) => event.type.startsWith("action.")).map((event) => [event.actionId, event]),
  );
  const keys = effects.map(({ key }) => key).sort();
  assert.deepEqual(keys, [...new Set(keys)], "A write happened twice.");
  for (const { actionId } of effects) {
    const { type, outcome } = last.get(actionId) ?? {};
    const known = type === "action.completed" || outcome === "completed";
    assert.ok(
      known || (!finished && /started|indeterminate/.test(type)),
      `A write that happened is ${type} in the journal.`,
    );
  }
  const writes = events.filter((event) => event.type === "action.proposed" && event.effect === "write");
  for (const { actionId } of writes) {
    const own = events.filter((event) => event.actionId === actionId);
    const story = own.map(({ type, outcome }) => outcome ?? type.split(".")[1]).join(" ");
    assert.doesNotMatch(story, /(?<!_)started (granted|started|not_started)/, "An unknown write was not flagged.");
    if (/completed/.test(story))
      assert.ok(
        effects.some((effect) => effect.actionId === actionId),
        "A write is on record but did not happen.",
      );
  }
  if (finished) assert.deepEqual(keys, ["a", "b", "first", "paid"]);
}

/**
 * Kills a host with SIGKILL at every step of a run (each event, each commit, and each side of each effect) and then at
 * seeded random moments, which also hit the recovery, until `randomKills` more have landed. `journal` tells the child
 * how to open the store that `store` reads: `{ module, name, argument }`.
 */
export async function crashTest({ journal, store, directory, randomKills, stride = 1, lanes = 2 }) {
  const figures = { runs: 0, kills: 0, flagged: 0, happened: 0 };
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };

  async function trial(kills) {
    const runId = randomUUID();
    const ledger = join(directory, runId);
    writeFileSync(ledger, "");
    for (const kill of [...kills, {}]) {
      const ending = await child({ journal, ledger, runId, ...kill });
      const events = (await store.read(runId))?.events ?? [];
      const effects = readFileSync(ledger, "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
      audit(events, effects, ending !== undefined);
      if (!ending) {
        figures.kills++;
        continue;
      }
      const { steps, ...result } = ending;
      assert.deepEqual(result, {
        value: [7, ["a", "b"], "tool_error"],
        outputs: [{ type: "json", value: "tool_error" }],
      });
      figures.runs++;
      figures.flagged += events.filter(({ type }) => type === "action.indeterminate").length;
      figures.happened += events.filter(
        ({ type, outcome }) => type === "action.reconciled" && outcome === "completed",
      ).length;
      return steps;
    }
    assert.fail("The last host was killed too.");
  }

  const steps = await trial([]);
  const plans = [];
  for (let killAtStep = 1; killAtStep <= steps; killAtStep += stride) plans.push([{ killAtStep }]);
  const drain = (next) =>
    Promise.all(
      Array.from({ length: lanes }, async () => {
        for (let plan = next(); plan; plan = next()) await trial(plan);
      }),
    );
  await drain(() => plans.shift());
  const target = figures.kills + randomKills;
  const again = () => ({ killAtStep: 1 + Math.floor(random() * 25) });
  await drain(() => figures.kills < target && [{ killAfterMs: random() * 150 }, again(), again()]);
  return figures;
}
