export type HostTool = (input: Record<string, number>) => unknown;

export interface Workload {
  name: string;
  /** `call(name, input)` gives the expression for a tool's payload, since each contender wraps replies its own way. */
  code(call: (name: string, input: string) => string): string;
}

const rowsByCount = new Map<number, object[]>();

function rows(count: number): object[] {
  const made =
    rowsByCount.get(count) ??
    Array.from({ length: count }, (_, id) => ({
      id,
      customer: `Customer ${id % 311}`,
      status: ["open", "paid", "refunded"][id % 3],
      total: ((id * 7919) % 100_000) / 100,
      tags: ["web", `region-${id % 7}`],
    }));
  rowsByCount.set(count, made);
  return made;
}

export const HOST_TOOLS: Record<string, HostTool> = {
  double: ({ n = 0 }) => ({ n: n * 2 }),
  orders: ({ count = 0 }) => ({ rows: rows(count) }),
};

export const trivial: Workload = { name: "`return 1+1`, warm", code: () => "return 1+1" };

export const sequence = (calls: number, tool = "double"): Workload => ({
  name: `${calls.toLocaleString("en-US")} calls in sequence`,
  code: (call) => `let sum = 0; for (let n = 0; n < ${calls}; n++) sum += ${call(tool, "{ n }")}.n; return sum`,
});

export const parallel = (calls: number, tool = "double"): Workload => ({
  name: `${calls.toLocaleString("en-US")} calls in parallel`,
  code: (call) =>
    `const all = await Promise.all(Array.from({ length: ${calls} }, async (_, n) => ${call(tool, "{ n }")}.n));
    return all.reduce((sum, n) => sum + n, 0)`,
});

export const filter = (count: number): Workload => ({
  name: `Filter a ${count.toLocaleString("en-US")}-row reply`,
  code: (call) =>
    `const { rows } = ${call("orders", `{ count: ${count} }`)};
    return rows.filter((row) => row.status === "open" && row.total > 990).map((row) => row.id)`,
});

export const compute = (count: number): Workload => ({
  name: `Build, sort and group ${count.toLocaleString("en-US")} objects`,
  code: () =>
    `const items = Array.from({ length: ${count} }, (_, id) => ({ id, key: "k" + (id % 50), score: (id * 7919) % 10007 }));
    items.sort((a, b) => a.score - b.score || a.id - b.id);
    const groups = {};
    for (const item of items) (groups[item.key] ??= []).push(item.id);
    return Object.values(groups).map((ids) => ids[0] + ids.length)`,
});

/** For contenders whose calls resolve to the payload itself. */
export const bareCall = (name: string, input: string): string => `(await tools.${name}(${input}))`;
