import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { JournalError } from "./journal.ts";

export const FORMAT_VERSION = 1;
/** "CACT" */
const APPLICATION_ID = 0x43_41_43_54;
/** Checking every page takes about a millisecond a megabyte. Damage in a larger file shows when it is read. */
const MAX_CHECKED_BYTES = 32 * 1024 * 1024;
const OPEN_TIMEOUT_MS = 15_000;

const SCHEMA = `
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    run_id TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL,
    metadata TEXT,
    repairs TEXT,
    status TEXT NOT NULL,
    finished INTEGER NOT NULL,
    pruned INTEGER NOT NULL DEFAULT 0,
    due_at INTEGER,
    owner_expires_at INTEGER,
    revision INTEGER NOT NULL,
    fence INTEGER NOT NULL,
    length INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX runs_by_subject ON runs (subject) WHERE subject != '';
  CREATE INDEX runs_unfinished ON runs (id) WHERE finished = 0;
  CREATE UNIQUE INDEX runs_by_repairs ON runs (repairs) WHERE repairs IS NOT NULL;

  CREATE TABLE commits (
    run INTEGER NOT NULL,
    position INTEGER NOT NULL,
    length INTEGER NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (run, position)
  ) STRICT;

  CREATE TABLE unsettled_writes (
    key TEXT NOT NULL,
    action_id TEXT NOT NULL,
    run INTEGER NOT NULL,
    state TEXT NOT NULL,
    expires_at INTEGER,
    PRIMARY KEY (key, action_id)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE artifacts (
    artifact_id TEXT PRIMARY KEY,
    run INTEGER NOT NULL,
    mime_type TEXT NOT NULL,
    name TEXT,
    data BLOB NOT NULL
  ) STRICT;
  CREATE INDEX artifacts_by_run ON artifacts (run);

  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT_VERSION};
`;

/** Opens a journal, making it if there is none. Any other file is refused before anything is written to it. */
export function openJournalFile(path: string): DatabaseSync {
  if (path === ":memory:") {
    const database = connect(path, false);
    database.exec(SCHEMA);
    return database;
  }
  let database: DatabaseSync | undefined;
  try {
    createOwnerOnly(path);
    // Closing a writable connection would fold a leftover log into the file.
    database = connect(path, existsSync(`${path}-wal`));
    const isNew = inspect(database, path);
    database.close();
    database = connect(path, false);
    if (isNew) initialize(database, path);
    enableLog(database);
    // A commit goes to the log without a sync; `SqliteJournal` syncs the log itself, off the event loop.
    database.exec("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA busy_timeout = 0");
    return database;
  } catch (error) {
    if (database?.isOpen) database.close();
    throw error instanceof JournalError ? error : journalError(path, "opened", error);
  }
}

export function journalError(path: string, verb: string, cause: unknown): JournalError {
  const problem =
    { 11: "is damaged", 26: "is not a CodeAct journal, or is damaged" }[primaryCode(cause)] ?? `cannot be ${verb}`;
  return new JournalError(`The journal ${path} ${problem}: ${(cause as Error).message}.`, { cause });
}

export function isBusy(error: unknown): boolean {
  return primaryCode(error) === 5;
}

function primaryCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

function connect(path: string, readOnly: boolean): DatabaseSync {
  // Loaded here so that hosts with another journal never see its warning on older versions of Node.
  return new (process.getBuiltinModule("node:sqlite").DatabaseSync)(path, { readOnly, timeout: OPEN_TIMEOUT_MS });
}

/** SQLite gives its side files the same mode. An existing file is never opened here: closing it would drop locks. */
function createOwnerOnly(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

/** Throws unless the file is a sound journal of ours or is empty, and says whether it is empty. */
function inspect(database: DatabaseSync, path: string): boolean {
  const { id, version, tables } = database
    .prepare(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { id: number; version: number; tables: number };
  if (id === 0 && version === 0 && tables === 0) return true;
  if (id !== APPLICATION_ID) {
    throw new JournalError(`${path} is another program's database, not a CodeAct journal. Choose another path.`);
  }
  if (version !== FORMAT_VERSION) {
    throw new JournalError(
      `The journal ${path} has format version ${version}, and this release reads up to ${FORMAT_VERSION}. Use a newer release.`,
    );
  }
  if (statSync(path).size <= MAX_CHECKED_BYTES) {
    const finding = database.prepare("PRAGMA quick_check(1)").get()?.quick_check;
    if (finding !== "ok") throw new JournalError(`The journal ${path} is damaged: ${finding}.`);
  }
  return false;
}

function initialize(database: DatabaseSync, path: string): void {
  chmodSync(path, 0o600);
  database.exec("BEGIN IMMEDIATE");
  // Another process may have been first.
  if (inspect(database, path)) database.exec(SCHEMA);
  database.exec("COMMIT");
}

/** Changing the journal mode ignores the busy timeout when two processes try it at once. */
function enableLog(database: DatabaseSync): void {
  for (const deadline = Date.now() + OPEN_TIMEOUT_MS; ; ) {
    try {
      database.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
  }
}
