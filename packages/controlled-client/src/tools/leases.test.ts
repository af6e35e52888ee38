import { expect, test } from "vitest";
import { leases } from "./leases.ts";
import { matchesPattern } from "./patterns.ts";

const CALL = { subject: "ann", tool: "files_write", effect: "write", resources: ["reports/a.md"], uses: () => 2 };

test.each([
  [{}, {}, "allow"],
  [{ ask: true }, {}, "ask"],
  [{ subject: "bob" }, {}, "deny"],
  [{ subject: "ann" }, { subject: undefined }, "deny"],
  [{ tools: ["files_*"], effects: ["write"], resources: ["reports/*"], subject: "ann" }, {}, "allow"],
  [{ tools: [] }, {}, "deny"],
  [{ effects: ["read"] }, {}, "deny"],
  [{ resources: ["reports/*"] }, { resources: ["reports/a", "keys/b"] }, "deny"],
  [{ resources: ["reports/*"] }, { resources: ["reports/../keys/b"] }, "deny"],
  [{ resources: ["reports/*"] }, { resources: [] }, "deny"],
  [{ expiresAt: "2020-01-01" }, {}, "deny"],
  [{ expiresAt: new Date(Date.now() + 1e7) }, {}, "allow"],
  [{ maxUses: 2 }, {}, "deny"],
  [{ maxUses: 3 }, {}, "allow"],
])("the lease %j and the call %j: %s", (lease, call, decision) => {
  expect(leases([{ id: "l", ...lease }])({ ...CALL, ...call }).decision).toBe(decision);
});

test("no lease denies, and a lapsed one gives way to the next", () => {
  expect(leases([])(CALL)).toEqual({ decision: "deny", reason: "No lease covers this call." });
  expect(
    leases([
      { id: "a", maxUses: 1 },
      { id: "b", ask: true },
    ])(CALL),
  ).toMatchObject({ decision: "ask", leaseId: "b" });
});

test.each([
  [[{ id: "a", tool: ["x"] }], 'unknown field "tool"'],
  [[{ id: "a", subject: undefined }], "subject must be a string"],
  [[{ id: "a", expiresAt: "soon" }], "expiresAt must be a date"],
  [[{ tools: ["x"] }], "id must be"],
  [[{ id: "a" }, { id: "a" }], "Two leases"],
])("a lease that would be wider than meant is refused: %j", (list, message) => {
  expect(() => leases(list)).toThrow(message);
});

test.each([
  ["a*b*c", "a/x/b\nc", true],
  ["a*a", "a", false],
  ["a.b", "axb", false],
  ["*", "", true],
  ["*a*a*a*a*b", "a".repeat(1e6), false],
])("pattern %s", (pattern, text, matches) => {
  expect(matchesPattern(pattern, text)).toBe(matches);
});
