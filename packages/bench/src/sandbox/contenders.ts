import type { HostTool } from "./workloads.ts";

export type Runner = (code: string) => Promise<unknown>;

const LONG_MS = 600_000;

/** Each imports its library only when called, so that a new process can time that too. */
export const CONTENDERS = {
  async codeact(tools: Record<string, HostTool>): Promise<Runner> {
    const { execute } = await import("@x/vm");
    return async (code) => {
      const { value, error } = await execute(code, (request) =>
        request.operation === "tool.call" ? tools[request.name]?.(request.input as never) : undefined,
      );
      if (error) throw new Error(error.message);
      return value;
    };
  },

  async run(tools: Record<string, HostTool>): Promise<Runner> {
    const { run, setMaxWorkers } = await import("run");
    // Its defaults refuse the larger workloads.
    setMaxWorkers(2_000);
    const limits = {
      timeoutMs: LONG_MS,
      memoryLimitBytes: 256 * 2 ** 20,
      maxBridgeRequests: 2_000,
      maxInFlightBridgeRequests: 2_000,
    };
    return async (source) => {
      const result = await run({ source, hostFunctions: { tools }, limits });
      if (result.status !== "completed") throw new Error(result.status);
      return result.value;
    };
  },

  async pi(tools: Record<string, HostTool>): Promise<Runner> {
    const { CodemodeSandbox } = await import("@earendil-works/pi-codemode");
    const sandbox = new CodemodeSandbox({
      timeoutMs: LONG_MS,
      tools: Object.entries(tools).map(([name, tool]) => ({ name, execute: async (input) => tool(input as never) })),
    });
    return async (code) => {
      const result = await sandbox.execute(code);
      if (!result.ok) throw new Error(result.error.message);
      return result.value;
    };
  },

  /** The V8 reference: a new isolate for each run, in the host's process, with no determinism or accounting. */
  async ivm(tools: Record<string, HostTool>): Promise<Runner> {
    const { default: ivm } = await import("isolated-vm");
    const prelude = `const tools = new Proxy({}, { get: (_, name) => (input) =>
      $0.apply(undefined, [name, JSON.stringify(input)], { result: { promise: true } }).then(JSON.parse) });`;
    const call = async (name: string, input: string): Promise<string> =>
      JSON.stringify(await tools[name]?.(JSON.parse(input)));
    return async (code) => {
      const isolate = new ivm.Isolate({ memoryLimit: 256 });
      try {
        const context = await isolate.createContext();
        const closure = `${prelude} return (async () => { ${code} })().then(JSON.stringify)`;
        return JSON.parse(await context.evalClosure(closure, [new ivm.Reference(call)], { result: { promise: true } }));
      } finally {
        isolate.dispose();
      }
    };
  },
};

export type ContenderName = keyof typeof CONTENDERS;
