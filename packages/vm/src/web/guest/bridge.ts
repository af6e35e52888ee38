import type { WebOperations } from "../operations.ts";

/** Calls one of the worker's own implementations, text in and text out. */
export type Bridge = <Name extends keyof WebOperations>(
  name: Name,
  ...args: Parameters<WebOperations[Name]>
) => ReturnType<WebOperations[Name]>;

/** A shim is loaded on first use. It gives the globals and helpers that it implements, by name. */
export type Shim = (host: Bridge) => Record<string, unknown>;
