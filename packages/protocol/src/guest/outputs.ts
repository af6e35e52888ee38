import { encode } from "../encode.ts";
import { Frame } from "../frames.ts";
import type { Channel } from "./channel.ts";

const { stringify } = JSON;

export function createEmit(channel: Channel): object {
  const emit = (value: unknown): void =>
    channel.post(Frame.output + (encode(value, "The emitted value", "readable") || "null"));

  emit.image = (ref: unknown, options?: { detail?: unknown }): void => {
    const detail = options?.detail;
    if (detail !== undefined && detail !== "original") throw new TypeError('`detail` can only be "original".');
    channel.post(Frame.media + stringify({ type: "image", artifactId: artifactIdOf(ref), detail }));
  };
  emit.artifact = (ref: unknown): void =>
    channel.post(Frame.media + stringify({ type: "artifact", artifactId: artifactIdOf(ref) }));
  return emit;
}

function artifactIdOf(ref: unknown): string {
  const id = typeof ref === "string" ? ref : (ref as { artifactId?: unknown } | undefined)?.artifactId;
  if (typeof id !== "string" || id === "") {
    throw new TypeError("Expected an attachment of a reply, such as `reply.attachments[0]`, or its `artifactId`.");
  }
  return id;
}

export function createConsole(channel: Channel): object {
  const log = (...values: unknown[]): void => {
    // A lone value stays structured, so that shortening can keep its small fields.
    const json = values.length === 1 ? encode(values[0], "", "lenient") : "";
    channel.post(Frame.output + (json || stringify(values.map(show).join(" "))));
  };
  const ignore = (): void => {};
  return {
    log,
    info: log,
    warn: log,
    error: log,
    debug: log,
    trace: log,
    group: log,
    dir: (value: unknown) => log(value),
    table: (value: unknown) => log(value),
    assert: (passed: unknown, ...values: unknown[]) => (passed ? undefined : log("Assertion failed", ...values)),
    groupEnd: ignore,
    time: ignore,
    timeEnd: ignore,
  };
}

function show(value: unknown): string {
  const isData = (typeof value === "object" && !(value instanceof Error)) || typeof value === "function";
  return isData ? encode(value, "", "lenient") : String(value);
}
