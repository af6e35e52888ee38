import { searchCatalog } from "@earendil-works/pi-codemode/discovery";
import { Catalog } from "@x/catalog";
import type { ToolDefinition } from "@x/protocol";
import type { LabelledQuery } from "../../../catalog/test/corpus.ts";

/** The names of the five best tools for a query. */
export type Searcher = (query: string) => string[];

export function searchers(tools: ToolDefinition[]): { ours: Searcher; pi: Searcher } {
  const catalog = new Catalog(tools);
  const groups = new Set(tools.flatMap((tool) => tool.group ?? []));
  const piCatalog = {
    tools: tools.map((tool) => ({ ...tool, namespace: tool.group })),
    namespaces: [...groups].map((name) => ({ name })),
  };
  return {
    ours: (query) => catalog.search(query, { limit: 5 }).tools.map(({ name }) => name),
    pi: (query) => searchCatalog(piCatalog, query, 5).map(({ name }) => name),
  };
}

/** The zero-based rank of the first right tool for each query, or -1. */
export function ranksOf(search: Searcher, queries: LabelledQuery[]): number[] {
  return queries.map(({ query, expect }) => search(query).findIndex((name) => expect.includes(name)));
}

/** For queries that have one right tool each. */
export function ndcg(ranks: number[]): number {
  return ranks.reduce((total, rank) => total + (rank < 0 ? 0 : 1 / Math.log2(rank + 2)), 0) / ranks.length;
}

export function percentFound(ranks: number[]): number {
  return (100 * ranks.filter((rank) => rank >= 0).length) / ranks.length;
}
