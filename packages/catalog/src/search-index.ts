import { isPlainVerb } from "./synonyms.ts";
import { TermIndex } from "./term-index.ts";
import { contentWords, stem, words } from "./terms.ts";
import type { ToolEntry } from "./tool-entry.ts";

/** A tool that scores less than this share of the best one is left out. */
const MIN_SHARE_OF_BEST = 0.2;
/** How much more it counts to match several words than one. */
const COVERAGE_BONUS = 0.25;
const MAX_QUERY_WORDS = 64;

/** Ranks a fixed set of tools. Ties keep their order, so equal catalogs give equal pages. */
export class SearchIndex {
  readonly #entries: readonly ToolEntry[];
  readonly #terms: TermIndex;
  /** Tools by the letters of their name, with and without the prefix of their server. */
  readonly #byLetters = new Map<string, ToolEntry[]>();

  constructor(entries: readonly ToolEntry[]) {
    this.#entries = entries;
    this.#terms = new TermIndex(entries.map((entry) => entry.searchFields));
    for (const entry of entries) {
      const { name } = entry.definition;
      for (const key of new Set([name, name.replace(/^.*(?:__|[./:])(?=.)/s, "")].map(lettersOf))) {
        if (!this.#byLetters.get(key)?.push(entry)) this.#byLetters.set(key, [entry]);
      }
    }
  }

  rank(query: string, group: string | undefined): ToolEntry[] {
    const isWanted = (entry: ToolEntry): boolean => group === undefined || entry.definition.group === group;
    const scored = this.#score(query)
      .filter(([id]) => isWanted(this.#entries[id] as ToolEntry))
      .sort(([a, scoreOfA], [b, scoreOfB]) => scoreOfB - scoreOfA || a - b);
    const floor = (scored[0]?.[1] ?? 0) * MIN_SHARE_OF_BEST;
    const related = scored.filter(([, score]) => score >= floor).map(([id]) => this.#entries[id] as ToolEntry);
    return [...new Set([...this.#named(query).filter(isWanted), ...related])];
  }

  /** The tools that the query names: exactly, then apart from case and punctuation, then without their prefix. */
  #named(query: string): ToolEntry[] {
    const letters = lettersOf(query);
    const closeness = ({ definition: { name } }: ToolEntry): number =>
      Number(name === query) + Number(name === query.trim()) + Number(lettersOf(name) === letters);
    return (this.#byLetters.get(letters) ?? []).toSorted((a, b) => closeness(b) - closeness(a));
  }

  #score(query: string): [id: number, score: number][] {
    const content = contentWords(query);
    // A query of nothing but small words, such as "who am I", can still match a name.
    const byStem = new Map((content.length > 0 ? content : words(query)).map((word) => [stem(word), word]));
    const terms = [...byStem].slice(0, MAX_QUERY_WORDS);
    const nouns = terms.filter(([term]) => !isPlainVerb(term));
    const verbs = terms.filter(([term]) => isPlainVerb(term));

    const matches = new Map<number, { total: number; count: number }>();
    const add = ([term, word]: [string, string], admitsNew: boolean): void => {
      for (const [id, score] of this.#terms.scores(term, word)) {
        const { total, count } = matches.get(id) ?? { total: 0, count: 0 };
        if (admitsNew || count > 0) matches.set(id, { total: total + score, count: count + 1 });
      }
    };
    for (const noun of nouns) add(noun, true);
    // Half of all tools create or get something, so such a verb alone does not make one related.
    for (const verb of verbs) add(verb, nouns.length === 0);
    return Array.from(matches, ([id, { total, count }]) => [id, total * count ** COVERAGE_BONUS]);
  }
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, "") || name.trim();
}
