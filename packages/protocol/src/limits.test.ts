import { expect, test } from "vitest";
import { DEFAULT_LIMITS, resolveLimits } from "./limits.ts";

test("limits that are not given keep their defaults", () => {
  expect(resolveLimits({ cpuMs: 5, timeoutMs: undefined })).toEqual({ ...DEFAULT_LIMITS, cpuMs: 5 });
  expect(DEFAULT_LIMITS).toMatchObject({
    maxScriptBytes: 131_072,
    maxHostResponseBytes: 2_097_152,
    maxConcurrentToolCalls: 8,
  });
});

test.each([
  [{ cpuMS: 5 }, 'Unknown limit "cpuMS"'],
  [{ cpuMs: Number.NaN }, "limits.cpuMs must be a whole number"],
  [{ cpuMs: "5" }, "limits.cpuMs must be a whole number"],
  [{ timeoutMs: 2 ** 31 }, "to 2147483647"],
  [{ maxConcurrentToolCalls: 0 }, "from 1"],
])("%j is refused", (limits, message) => {
  expect(() => resolveLimits(limits)).toThrow(message);
});
