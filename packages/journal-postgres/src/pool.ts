import { JournalError } from "@x/controlled-client";
import pg from "pg";

const CONNECT_TIMEOUT_MS = 10_000;

/** What the journal uses of a `Pool` from the `pg` package. */
export interface PostgresPool {
  query(config: { text: string; values?: unknown[] }): Promise<{ rows: unknown[] }>;
  on(event: "error", listener: () => void): unknown;
  listenerCount(event: "error"): number;
  readonly totalCount: number;
  readonly ending?: boolean;
}

/** A pool that connects on first use, and whose idle connections do not keep the process alive. */
export function poolFor(connectionString: string): { pool: pg.Pool; address: string } {
  const address = addressOf(connectionString);
  const pool = new pg.Pool({
    connectionString,
    allowExitOnIdle: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    fallback_application_name: "codeact",
  });
  return { pool, address };
}

/** The host, port and database, for messages. A URL that could put part of a password there is refused, unquoted. */
function addressOf(connectionString: string): string {
  const [, authority = "", rest] = /^postgres(?:ql)?:\/\/([^/?#]*)(.*)$/is.exec(connectionString) ?? [];
  if (rest === undefined) throw new JournalError("A connection string must begin with postgres:// or postgresql://.");
  const host = authority.slice(authority.lastIndexOf("@") + 1);
  if (/[@#]/.test(rest) || !URL.canParse(`postgres://${host}`)) {
    throw new JournalError(
      "The connection string is not a valid URL. Check its host and port, and percent-encode any @, /, ? or # in its values.",
    );
  }
  return host + rest.split("?")[0];
}
