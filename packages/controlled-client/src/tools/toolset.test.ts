import { expect, test } from "vitest";
import { ledger } from "../../test/host.ts";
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
