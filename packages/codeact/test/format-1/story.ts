/**
 * What the journals of format version 1 in the repository hold, and what every later release must make of them. They
 * were written once, by `tell`. Neither they nor the tools below may change: a test that fails here has found a release
 * that breaks its users' stored runs.
 */
import assert from "node:assert/strict";
import { type CodeAct, createCodeAct, type Journal, reply, type Tool, ToolFailure } from "@x/codeact";

const PROGRAM = `type Order = { id: number; cents: number };
const { tools: found } = await catalog.search("refund");
const orders: Order[] = (await tools.list_orders({})).data;
const chart = await tools.draw_chart({});
emit.image(chart.attachments[0]);
const refused = await tools.close_shop({}).catch((error) => error.message);
await sleep(1);
const first = await Promise.race(orders.map(({ id }) => tools.tag({ id }).then(() => id)));
console.log("tagged", first, Object.keys(tools).length);
const paid = await tools.refund({ id: first, pin: input.pin, at: Date.now(), nonce: Math.random() });
return { found: found[0].name, refused, paid: paid.data, note: input.note }`;

const INPUT = { pin: "hunter2", note: "p\u0000q\udc00 検索" };
const FAILING = `await tools.tag({ id: 9 }); throw new Error("A typo.")`;
const CHART = new Uint8Array([137, 80, 78, 71, 0, 255]);
const A_THOUSAND_YEARS_MS = 1_000 * 365 * 86_400_000;

async function shop(journal: string | Journal): Promise<{ codeact: CodeAct; ann: CodeAct; calls: unknown[] }> {
  const calls: unknown[] = [];
  const tool = (name: string, answer: () => unknown, rest?: Partial<Tool>): Tool => ({
    name,
    description: `${name.replace("_", " ")}.`,
    inputSchema: { type: "object", properties: { id: { type: "integer" }, pin: { type: "string", writeOnly: true } } },
    execute(input) {
      calls.push([name, input]);
      return answer();
    },
    ...rest,
  });
  const tools = [
    tool("list_orders", () => [1, 2].map((id) => ({ id, cents: 500 * id })), { effect: "read" }),
    tool("draw_chart", () => reply({ attachments: [{ mimeType: "image/png", data: CHART }] }), { effect: "read" }),
    tool("close_shop", () => Promise.reject(new ToolFailure("It is closed already."))),
    tool("tag", () => null),
    tool("ship", () => Promise.reject(new Error("socket hang up"))),
    tool("refund", () => "refunded", { needsApproval: true, outputSchema: { type: "string" } }),
  ];
  const codeact = await createCodeAct({ journal, tools, limits: { approvalTtlMs: A_THOUSAND_YEARS_MS } });
  return { codeact, ann: await codeact.for("ann"), calls };
}

/** Leaves a pruned, a completed, a failed, an indeterminate and a paused run in an empty journal. */
export async function tell(journal: string | Journal): Promise<void> {
  const { codeact, ann } = await shop(journal);
  await ann.run("return 0", { runId: "pruned" });
  await ann.prune();
  await codeact.run("return 1 + 1", { runId: "completed" });
  await ann.run(FAILING, { runId: "failed" });
  await ann.run("return (await tools.ship({ id: 1 })).data", { runId: "indeterminate" });
  await ann.run(PROGRAM, { runId: "paused", input: INPUT, metadata: { ticket: 12 } });
  await codeact.close();
}

/** Takes each of those runs on from where it was left. */
export async function checkStory(journal: string | Journal): Promise<void> {
  const { codeact, ann, calls } = await shop(journal);
  try {
    assert.deepEqual(
      (await codeact.runs()).map(({ runId, status, subject }) => [runId, status, subject]),
      ["paused", "indeterminate", "failed", "completed"].map((id) => [id, id, id === "completed" ? undefined : "ann"]),
    );
    await assert.rejects(ann.run("return 0", { runId: "pruned" }), /was pruned/);
    assert.equal((await codeact.resume("completed")).value, 2);
    assert.equal((await ann.run("await tools.tag({ id: 9 }); return 3", { repairs: "failed" })).value, 3);

    const unknown = (await ann.resume("indeterminate")).pending[0]?.actionId as string;
    assert.deepEqual((await ann.run("await tools.ship({ id: 1 })")).pending[0]?.duplicateOf, [unknown]);
    await ann.reconcile(unknown, { outcome: "completed", data: "shipped" });
    assert.equal((await ann.resume("indeterminate")).value, "shipped");

    const paused = await ann.run(PROGRAM, { runId: "paused", input: INPUT });
    const [{ actionId, metadata }] = paused.pending;
    assert.deepEqual([paused.status, metadata, paused.text.includes(INPUT.pin)], ["paused", { ticket: 12 }, false]);
    const { input: approved } = await ann.action(actionId, { reveal: true });
    await ann.approve(actionId, { by: "ops" });

    const { status, value, outputs, text } = await ann.resume("paused");
    assert.equal(status, "completed", text);
    const refused = "It is closed already.";
    assert.deepEqual(value, { found: "refund", refused, paid: "refunded", note: INPUT.note });
    assert.deepEqual([outputs.length, outputs], [2, paused.outputs]);
    assert.deepEqual((await ann.artifact(outputs[0].artifactId))?.data, CHART);
    assert.deepEqual(calls, [["refund", approved]]);
  } finally {
    await codeact.close();
  }
}
