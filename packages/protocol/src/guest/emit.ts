import { encode } from "../encode.ts";
import { Frame } from "../frames.ts";
import type { Channel } from "./channel.ts";

const { stringify } = JSON;

export function createEmit(channel: Channel): object {
  const emit = (...values: unknown[]): void => {
    for (const value of values.length === 0 || isIteration(values) ? [values[0]] : values) {
      channel.post(Frame.output + (encode(value, "The emitted value", "readable") || "null"));
    }
  };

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

/** Whether these are a callback's arguments, as in `rows.forEach(emit)`, of which only the item is meant. */
function isIteration(values: unknown[]): boolean {
  const [item, key, list] = values;
  if (values.length !== 3) return false;
  if (list instanceof Set) return Object.is(item, key);
  if (list instanceof Map) return Object.is(list.get(key), item);
  return typeof key === "number" && typeof list === "object" && Object.is((list as unknown[] | null)?.[key], item);
}
