import type { Json } from "./json.ts";
import type { OutputItem } from "./sandbox.ts";
import { fairShares, shortenJson, shortenText, sum } from "./shorten.ts";

/** Below this a shortened value says nothing, so whole outputs are left out instead. */
const MIN_SHARE_BYTES = 200;
const NOTICE_BYTES = 140;
const FIRST_OMISSION = /(… |"…":")(\d+ more \w+ )?omitted(?=")/;

/**
 * The text that a model reads for a program's outputs and return value, one to a line, in at most `maxBytes`. Strings
 * appear as they are and other values as JSON, which stays valid when it is shortened. `limit` is the
 * figure that the notice gives, if the outputs have only a part of it.
 */
export function outputText(
  outputs: readonly OutputItem[],
  value: Json | undefined,
  maxBytes: number,
  limit: number = maxBytes,
): string {
  const values = outputs.map((item) => (item.type === "json" ? item.value : `[${item.type} ${item.artifactId}]`));
  if (value !== undefined) values.push(value);
  // Blank text would read as no answer at all, and some providers refuse it.
  const isBlank = values.every((each) => typeof each === "string" && each.trim() === "");
  const lines = values.map((each) => (typeof each === "string" && !isBlank ? each : JSON.stringify(each)));
  const sizes = lines.map((line) => Buffer.byteLength(line) + 1);
  if (sum(sizes) <= maxBytes + 1) return lines.join("\n");

  const budget = Math.max(0, maxBytes - NOTICE_BYTES);
  const notice = `maxOutputBytes is ${limit}; filter or summarize in the program`;
  const [only] = values;
  // A lone value carries the notice inside it, so that the whole text is still JSON.
  if (values.length === 1 && typeof only === "object") {
    return shortenJson(only, budget).replace(FIRST_OMISSION, `$& (${notice})`);
  }
  // The return value is the answer, so logs may not crowd it out.
  const reserved = value === undefined ? 0 : Math.min(sizes.at(-1) ?? 0, Math.floor(budget / 2));
  const floors = sizes.map((size) => Math.min(size, MIN_SHARE_BYTES, budget));
  floors.push(Math.max(floors.pop() ?? 0, reserved));
  const kept = keepEnds(floors, budget);
  const shares = fairShares(
    kept.map((index) => (sizes[index] as number) - (floors[index] as number)),
    budget - sum(kept.map((index) => floors[index] as number)),
  );

  const text: string[] = [];
  const omitted = values.length - kept.length;
  kept.forEach((index, position) => {
    if (omitted > 0 && index - (kept[position - 1] ?? -1) > 1) text.push(`[${omitted} outputs omitted]`);
    const share = (floors[index] as number) + (shares[position] as number) - 1;
    const each = values[index] as Json;
    text.push(typeof each === "string" ? shortenText(each, share) : shortenJson(each, share));
  });
  text.push(`[Shortened: ${notice}.]`);
  return text.join("\n");
}

/** The indexes that fit in the budget, taken in turn from the end and from the start. */
function keepEnds(costs: number[], budget: number): number[] {
  let head = 0;
  let tail = costs.length;
  for (let left = budget, fromEnd = true; head < tail; fromEnd = !fromEnd) {
    left -= costs[fromEnd ? tail - 1 : head] as number;
    if (left < 0) break;
    if (fromEnd) tail--;
    else head++;
  }
  return [...costs.keys()].filter((index) => index < head || index >= tail);
}
