import { LRUCache } from "lru-cache";

/** Counted in characters of the definitions that the values were made from. It holds 10,000 typical tools. */
const MAX_SIZE = 32 * 1024 * 1024;
/** What even the smallest value costs. */
const OVERHEAD = 1_000;

/** A cache for the whole process, which forgets what was used longest ago. */
export function sizedCache<Value extends { size: number }>(): LRUCache<string, Value> {
  return new LRUCache({ maxSize: MAX_SIZE, sizeCalculation: ({ size }) => size + OVERHEAD });
}
