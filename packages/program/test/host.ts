import { Catalog, RUNTIME_DECLARATION } from "@x/catalog";
import type { PrepareOptions, TypeCheckOptions } from "../src/index.ts";

export const NAMES = ["send", "save", "list", "get_item", "notion__API-post-search", "github__get_issue", "a.b", "2fa"];

export function lookup(overrides: Partial<PrepareOptions> = {}, names = NAMES): PrepareOptions {
  const catalog = new Catalog(names.map((name) => ({ name, description: "", inputSchema: { type: "object" } })));
  return { ...optionsFor(catalog), ...overrides };
}

export function optionsFor(catalog: Catalog): TypeCheckOptions {
  return {
    hasTool: (name) => catalog.has(name),
    unknownTool: (name) => catalog.unknownTool(name).toJSON(),
    toolNames: () => catalog.names,
    modules: false,
    runtimeDeclaration: RUNTIME_DECLARATION,
    declarationsFor: async (names) =>
      (await Promise.all(names.map((name) => catalog.describe(name)))).map((each) => each.declaration).join("\n"),
  };
}
