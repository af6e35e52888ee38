export type { PostgresPool } from "./pool.ts";
export type { PostgresJournalOptions } from "./postgres-journal.ts";
export { PostgresJournal } from "./postgres-journal.ts";
