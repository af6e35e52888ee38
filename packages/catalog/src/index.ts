export { RUNTIME_DECLARATION } from "@x/declarations";
export type { IndexOptions, SchemaProblem, ToolDescription } from "./catalog.ts";
export { Catalog } from "./catalog.ts";
export { MAX_SCHEMA_BYTES } from "./json-copy.ts";
export type { CatalogOptions, CatalogPage, ToolSummary } from "./paging.ts";
export type { Path } from "./secret-paths.ts";
export { OutputValidationError, validateInput, validateOutputData } from "./validate.ts";
export { withoutDefaults } from "./without-defaults.ts";
