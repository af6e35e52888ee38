import type MiniSearch from "minisearch";
import type { SearchOptions } from "minisearch";
import { loadMiniSearch } from "../lazy.cjs";
import { editDistance } from "./edit-distance.ts";
import { FIELD_WEIGHTS, type SearchFields } from "./search-fields.ts";
import { synonymsOf } from "./synonyms.ts";

/** What a near match counts for, beside 1 for the term itself. */
const SYNONYM = 0.3;
const LONGER_TERM = 0.3;
const SHORTER_TERM = 0.5;
const TYPO = 0.7;

/** Narrows the gap between a word's best match and its others, since a word in many fields is still one word. */
const SATURATION = 0.65;

/** Shorter words begin, or are a slip away from, too many others. */
const MIN_NEAR_LENGTH = 4;

/** Scores tools for one word at a time. A tool counts once, for its best match, however many near ones it has. */
export class TermIndex {
  readonly #index: MiniSearch;
  /** Every indexed term, by its first letter, which a typo seldom changes. */
  readonly #vocabulary = new Map<string, Set<string>>();

  constructor(tools: readonly SearchFields[]) {
    this.#index = new (loadMiniSearch())({
      fields: Object.keys(FIELD_WEIGHTS),
      tokenize: (terms) => terms.split(" "),
      processTerm: (term) => {
        if (!this.#vocabulary.get(term.charAt(0))?.add(term)) this.#vocabulary.set(term.charAt(0), new Set([term]));
        return term;
      },
      searchOptions: { boost: FIELD_WEIGHTS, bm25: { k: 1.5, b: 0.5, d: 0.5 }, processTerm: (term) => term },
    });
    for (const [id, fields] of tools.entries()) this.#index.add({ id, ...fields });
  }

  /** By position in the list of tools. `term` is the stem of `word`. */
  scores(term: string, word: string): Map<number, number> {
    const best = new Map<number, number>();
    const match = (each: string, weight: number, options?: SearchOptions): void => {
      for (const { id, score } of this.#index.search(each, options)) {
        best.set(id, Math.max(best.get(id) ?? 0, score * weight));
      }
    };
    const neighbours = this.#vocabulary.get(term.charAt(0)) ?? new Set<string>();

    match(term, 1, { prefix: term.length >= MIN_NEAR_LENGTH, weights: { prefix: LONGER_TERM, fuzzy: 0 } });
    for (const synonym of synonymsOf(term)) match(synonym, SYNONYM);
    if (best.size === 0) {
      for (const each of neighbours) if (isSlipFor(each, term, word)) match(each, TYPO);
    }
    for (let length = MIN_NEAR_LENGTH; length < term.length; length++) {
      if (neighbours.has(term.slice(0, length))) match(term.slice(0, length), SHORTER_TERM);
    }
    const top = [...best.values()].reduce((max, score) => Math.max(max, score), 0);
    for (const [id, score] of best) best.set(id, top * (score / top) ** SATURATION);
    return best;
  }
}

/** Whether `word` looks like a misspelling of the known term, or an inflection that the English stemmer cannot undo. */
function isSlipFor(known: string, term: string, word: string): boolean {
  if (word.length < MIN_NEAR_LENGTH || known.length < MIN_NEAR_LENGTH || /\d/.test(word)) return false;
  const isForeign = word.charCodeAt(0) > 0x7f;
  if (isForeign && known.startsWith(word.slice(0, Math.max(MIN_NEAR_LENGTH, word.length - 2)))) return true;
  // In a short word, another letter makes another word.
  if (word.length <= 5 && known.length === term.length && sorted(known) !== sorted(term)) return false;
  const allowed = word.length >= 9 && known.length >= 8 ? 2 : 1;
  return editDistance(term, known, allowed) <= allowed;
}

function sorted(word: string): string {
  return [...word].sort().join("");
}
