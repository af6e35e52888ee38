import { expect, test } from "vitest";
import { host, ledger } from "../../test/host.ts";
import { Toolset } from "./toolset.ts";

test("a list is read afresh each time, until it is frozen", () => {
  const { tool } = ledger();
  const tools = [tool("a")];
  Toolset.of(tools);
  tools.push(tool("b"));
  expect(Toolset.of(tools).catalog.names).toEqual(["a", "b"]);
  Object.freeze(tools);
  expect(Toolset.of(tools)).toBe(Toolset.of(tools));
});

test("a password is masked in a call to a tool outside allowedTools", async () => {
  const inputSchema = { type: "object", properties: { pin: { type: "string", format: "password" } } };
  const { run } = host({ tools: [ledger().tool("login", { inputSchema })] });
  const { actions } = await run('await tools.login({ pin: "hunter2" })', { allowedTools: [] });
  expect(actions).toMatchObject([{ status: "rejected", input: { pin: "[masked]" } }]);
});

test.each(["needApproval", "requiresApproval", "needs_approval", "needsAproval"])(
  "a tool with %s is refused",
  (key) => {
    expect(() => Toolset.of([ledger().tool("pay", { [key]: true })])).toThrow(/Write `needsApproval`/);
  },
);
