import { distance } from "fastest-levenshtein";

/**
 * The candidate that `name` is most likely a misspelling of. Case, `_` and `-` count for nothing.
 * `strict` allows one edit fewer, for when `name` may well be right as it is.
 */
export function nearest(name: string, candidates: Iterable<string>, strict = false): string | undefined {
  const fold = (text: string): string => text.slice(0, 100).toLowerCase().replaceAll("_", "").replaceAll("-", "");
  const wanted = fold(name);
  let best: string | undefined;
  const edits = wanted.length < 3 ? 0 : wanted.length < 5 ? 1 : 2;
  let limit = 1 + (strict ? Math.max(edits - 1, 0) : edits);
  for (const candidate of candidates) {
    const found = distance(wanted, fold(candidate));
    if (found < limit && candidate !== name) [best, limit] = [candidate, found];
  }
  return best;
}
