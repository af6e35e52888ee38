import { encode } from "../encode.ts";
import { Frame } from "../frames.ts";
import type { Channel } from "./channel.ts";

const { stringify } = JSON;

export function createConsole(channel: Channel): object {
  const log = (...values: unknown[]): void => {
    // A lone value stays structured, so that shortening can keep its small fields.
    const json = values.length === 1 ? encode(values[0], "", "lenient") : "";
    channel.post(Frame.output + (json || stringify(values.length === 0 ? "" : formatted(values))));
  };
  const counts = new Map<string, number>();
  const ignore = (): void => {};
  return {
    log,
    info: log,
    warn: log,
    error: log,
    debug: log,
    trace: log,
    group: log,
    groupCollapsed: log,
    dir: (value: unknown) => log(value),
    table: (value: unknown) => log(value),
    assert: (passed: unknown, ...values: unknown[]) => (passed ? undefined : log("Assertion failed", ...values)),
    count(label = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log(`${label}: ${counts.get(label)}`);
    },
    countReset: (label = "default") => void counts.delete(label),
    groupEnd: ignore,
    clear: ignore,
    time: ignore,
    timeLog: ignore,
    timeEnd: ignore,
  };
}

/** Node's `util.format` cannot run here: a first string's placeholders take the values after it, and the rest follow. */
function formatted([first, ...rest]: unknown[]): string {
  if (typeof first !== "string") return [first, ...rest].map(show).join(" ");
  const filled = first.replace(/%[%sdifjoOc]/g, (placeholder) => {
    if (placeholder === "%%") return "%";
    return rest.length === 0 ? placeholder : fill(placeholder, rest.shift());
  });
  return [filled, ...rest.map(show)].join(" ");
}

function fill(placeholder: string, value: unknown): string {
  if (placeholder === "%c") return "";
  if (placeholder === "%i") return String(Number.parseInt(show(value), 10));
  return placeholder === "%j" ? encode(value, "", "lenient") : show(value);
}

function show(value: unknown): string {
  const isData = (typeof value === "object" && !(value instanceof Error)) || typeof value === "function";
  return isData ? encode(value, "", "lenient") : String(value);
}
