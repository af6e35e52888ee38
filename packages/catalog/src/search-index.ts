import type MiniSearch from "minisearch";
import { loadMiniSearch } from "../lazy.cjs";
import { FIELD_WEIGHTS } from "./search-fields.ts";
import { synonymsOf } from "./synonyms.ts";
import { contentWords, stem } from "./terms.ts";
import type { ToolEntry } from "./tool-entry.ts";

export class SearchIndex {
  readonly #entries: readonly ToolEntry[];
  readonly #index: MiniSearch;

  constructor(entries: readonly ToolEntry[]) {
    this.#entries = entries;
    this.#index = new (loadMiniSearch())({
      fields: Object.keys(FIELD_WEIGHTS),
      tokenize: (terms) => terms.split(" "),
      processTerm: (term) => term,
      searchOptions: { boost: FIELD_WEIGHTS },
    });
    this.#index.addAll(entries.map((entry, id) => ({ id, ...entry.searchFields })));
  }

  rank(query: string, group: string | undefined): ToolEntry[] {
    const terms = contentWords(query).map(stem);
    const found = this.#index
      .search([...terms, ...terms.flatMap(synonymsOf)].join(" "))
      .map(({ id }) => this.#entries[id] as ToolEntry);
    const exact = this.#entries.filter((entry) => entry.definition.name === query);
    return [...new Set([...exact, ...found])].filter(
      (entry) => group === undefined || entry.definition.group === group,
    );
  }
}
