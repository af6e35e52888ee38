import pg from "pg";

/** The server's half of the journal. It is part of the stored format: a change here needs a new `FORMAT_VERSION`. */
export function routines(schema: string): string {
  return [
    clock(schema),
    rivals(schema),
    lock(schema),
    applyCommits(schema),
    pruneRuns(schema),
    transaction(
      `${schema}.commit_batch(sender uuid, message bigint, synced boolean, names text[], commits jsonb, bytes bytea,
        INOUT result text)`,
      `PERFORM ${schema}.lock_names(names, synced); result := ${schema}.apply_commits(sender, message, commits, bytes);`,
    ),
    transaction(
      `${schema}.prune_batch(before float8, subject text, after bigint, most integer, INOUT result text)`,
      `result := ${schema}.prune_runs(before, subject, after, most);`,
    ),
  ].join("\n");
}

/** A body is quoted as a string, since the schema's name is in it and could hold any dollar quote. */
function routine(head: string, body: string): string {
  return `CREATE ${head} AS ${pg.escapeLiteral(body)};`;
}

/** A session keeps a function's plans, and one that was made while a table was small must not scan it ever after. */
const BY_INDEX = "LANGUAGE plpgsql SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan";

/**
 * A procedure commits before it answers, so no lock waits on a client that is frozen. It picks its own isolation level,
 * because each statement must see what the last holder of its locks wrote.
 */
function transaction(signature: string, work: string): string {
  return routine(
    `PROCEDURE ${signature} LANGUAGE plpgsql`,
    `BEGIN COMMIT; SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${work} COMMIT; END`,
  );
}

/** Nobody could renew a lease while the server was down, so each starts again with the server. */
function clock(schema: string): string {
  return [
    routine(
      `FUNCTION ${schema}.ms(moment timestamptz) RETURNS bigint LANGUAGE sql STABLE`,
      "SELECT floor(date_part('epoch', moment) * 1000)::bigint",
    ),
    routine(
      `FUNCTION ${schema}.expiry(renewed_at bigint, lease_ms bigint) RETURNS bigint LANGUAGE sql STABLE`,
      `SELECT greatest(renewed_at, ${schema}.ms(pg_postmaster_start_time())) + lease_ms`,
    ),
  ].join("\n");
}

function rivals(schema: string): string {
  return routine(
    `FUNCTION ${schema}.rivals(write_key text, own_run text, now bigint) RETURNS SETOF jsonb LANGUAGE sql STABLE`,
    `SELECT jsonb_strip_nulls(jsonb_build_object('actionId', w.action_id, 'key', w.key, 'state', w.state,
       'expiresAt', w.expires_at, 'ownerAlive', coalesce(${schema}.expiry(r.renewed_at, r.lease_ms) > now, false)))
     FROM ${schema}.unsettled_writes w JOIN ${schema}.runs r ON r.id = w.run
     WHERE w.key = write_key AND r.run_id <> own_run`,
  );
}

/** A transaction takes all its locks first, and in one order, so no two can deadlock. A stricter sync is left alone. */
function lock(schema: string): string {
  return routine(
    `FUNCTION ${schema}.lock_names(names text[], synced boolean) RETURNS void LANGUAGE plpgsql`,
    `BEGIN
      IF NOT synced THEN SET LOCAL synchronous_commit = off;
      ELSIF current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on;
      END IF;
      PERFORM pg_advisory_xact_lock(id)
      FROM (SELECT hashtextextended(${pg.escapeLiteral(schema)} || unnest(names), 0) AS id ORDER BY id) AS sorted;
    END`,
  );
}

/**
 * Applies commits in order, and gives their results as JSON. Every check of a commit comes before its first write.
 *
 * A commit that is sent `again` may have been applied, which its `token` shows. Or its first try may still be on its way,
 * so a run remembers the number of its sender's latest message, and refuses earlier ones.
 */
function applyCommits(schema: string): string {
  return routine(
    `FUNCTION ${schema}.apply_commits(this_sender uuid, this_message bigint, batch jsonb, bytes bytea)
      RETURNS text ${BY_INDEX}`,
    `DECLARE
      now constant bigint := ${schema}.ms(clock_timestamp());
      conflict constant text := '{"type":"conflict"}';
      results text[] := '{}';
      c record;
      stored record;
      mark jsonb;
      key_rivals jsonb[];
      refusing jsonb[];
      row_id bigint;
      new_length integer;
    BEGIN
      FOR c IN SELECT * FROM jsonb_to_recordset(batch) AS (
        run_id text, role text, revision integer, length integer, next_revision integer, lease_ms bigint, token uuid,
        again boolean, subject text, metadata text, repairs text, status text, finished boolean, due_at float8,
        count integer, start integer, size integer, guards jsonb, marks jsonb, artifacts jsonb)
      LOOP
        SELECT id, revision, length, pruned, renewed_at, lease_ms, sender = this_sender AND message > this_message AS late
        INTO stored FROM ${schema}.runs WHERE run_id = c.run_id;
        row_id := stored.id;

        IF c.again THEN
          SELECT position + length INTO new_length FROM ${schema}.commits
          WHERE run = row_id AND token = c.token;
          IF FOUND THEN
            -- The first try may have been cut off while it waited for a standby. A write makes this one wait too.
            UPDATE ${schema}.runs SET message = message WHERE id = row_id;
            results := results || format('{"type":"committed","revision":%s,"length":%s}', c.next_revision, new_length);
            CONTINUE;
          END IF;
        END IF;

        IF c.role <> 'take' AND c.length > stored.length THEN
          RAISE 'the database has lost events of the run % that it had stored, as after a restore or a failover', c.run_id;
        END IF;
        IF coalesce(stored.revision, 0) <> c.revision OR stored.pruned OR stored.late OR (c.role = 'take'
          AND (stored.length <> c.length OR ${schema}.expiry(stored.renewed_at, stored.lease_ms) > now))
        THEN
          results := results || conflict;
          CONTINUE;
        END IF;
        IF c.repairs IS NOT NULL THEN
          IF EXISTS (SELECT FROM ${schema}.runs WHERE repairs = c.repairs) THEN
            results := results || conflict;
            CONTINUE;
          END IF;
        END IF;

        IF c.guards IS NOT NULL THEN
          refusing := '{}';
          FOR n IN 0 .. jsonb_array_length(c.guards) - 1 LOOP
            mark := c.guards -> n;
            CONTINUE WHEN NOT EXISTS (SELECT FROM ${schema}.unsettled_writes WHERE key = mark ->> 'key');
            key_rivals := ARRAY(SELECT * FROM ${schema}.rivals(mark ->> 'key', c.run_id, now));
            IF EXISTS (SELECT FROM unnest(key_rivals) AS rival
              WHERE NOT (mark -> 'accepts') ? concat(rival ->> 'state', ' ', rival ->> 'actionId'))
            THEN
              refusing := refusing || key_rivals;
            END IF;
          END LOOP;
          IF cardinality(refusing) > 0 THEN
            IF c.again AND c.role = 'hold' THEN
              UPDATE ${schema}.runs SET sender = this_sender, message = this_message WHERE id = row_id;
            END IF;
            results := results || jsonb_build_object('type', 'duplicate', 'rivals', refusing)::text;
            CONTINUE;
          END IF;
        END IF;

        new_length := coalesce(stored.length, 0) + c.count;
        IF row_id IS NULL THEN
          INSERT INTO ${schema}.runs (run_id, subject, metadata, repairs, status, finished, due_at, renewed_at, lease_ms,
            revision, fence, length, created_at, updated_at, sender, message)
          VALUES (c.run_id, coalesce(c.subject, ''), c.metadata, c.repairs, coalesce(c.status, 'running'),
            coalesce(c.finished, false), c.due_at, now, c.lease_ms, c.next_revision,
            CASE c.role WHEN 'take' THEN c.next_revision ELSE 0 END, new_length, now, now, this_sender, this_message)
          RETURNING id INTO row_id;
        ELSIF c.role = 'hold' AND c.status IS NULL THEN
          UPDATE ${schema}.runs SET length = new_length, renewed_at = now, lease_ms = c.lease_ms, updated_at = now,
            sender = this_sender, message = this_message
          WHERE id = row_id;
        ELSE
          UPDATE ${schema}.runs SET revision = c.next_revision, length = new_length, updated_at = now,
            fence = CASE c.role WHEN 'take' THEN c.next_revision ELSE fence END,
            renewed_at = CASE c.role WHEN 'note' THEN renewed_at ELSE now END,
            lease_ms = CASE c.role WHEN 'note' THEN lease_ms ELSE c.lease_ms END,
            status = coalesce(c.status, status), finished = coalesce(c.finished, finished),
            due_at = CASE WHEN c.status IS NULL THEN due_at ELSE c.due_at END,
            sender = this_sender, message = this_message
          WHERE id = row_id;
        END IF;

        IF c.token IS NOT NULL THEN
          INSERT INTO ${schema}.commits
          VALUES (row_id, new_length - c.count, c.count, c.token, convert_from(substr(bytes, c.start, c.size), 'UTF8'));
        END IF;
        FOR n IN 0 .. jsonb_array_length(c.marks) - 1 LOOP
          mark := c.marks -> n;
          IF mark ? 'state' THEN
            INSERT INTO ${schema}.unsettled_writes
            VALUES (mark ->> 'key', mark ->> 'actionId', row_id, mark ->> 'state', (mark ->> 'expiresAt')::float8)
            ON CONFLICT (key, action_id) DO UPDATE SET state = excluded.state, expires_at = excluded.expires_at;
          ELSE
            DELETE FROM ${schema}.unsettled_writes WHERE key = mark ->> 'key' AND action_id = mark ->> 'actionId';
          END IF;
        END LOOP;
        IF c.artifacts IS NOT NULL THEN
          INSERT INTO ${schema}.artifacts SELECT a.id, row_id, a.description, substr(bytes, a.start, a.size)
          FROM jsonb_to_recordset(c.artifacts) AS a (id text, description text, start integer, size integer);
        END IF;
        results := results || format('{"type":"committed","revision":%s,"length":%s}', c.next_revision, new_length);
      END LOOP;
      RETURN '[' || array_to_string(results, ',') || ']';
    END`,
  );
}

/** Prunes up to `most` runs that come after the row `after`. It gives how many, and the last row that it looked at. */
function pruneRuns(schema: string): string {
  return routine(
    `FUNCTION ${schema}.prune_runs(before float8, of_subject text, after bigint, most integer) RETURNS text
      LANGUAGE plpgsql SET plan_cache_mode = force_custom_plan`,
    `DECLARE
      ids bigint[];
      names text[];
      last bigint;
    BEGIN
      SELECT array_agg(id), array_agg('run ' || run_id), max(id) INTO ids, names, last FROM (
        SELECT id, run_id FROM ${schema}.runs
        WHERE finished AND NOT pruned AND id > after AND updated_at < before AND (of_subject IS NULL OR subject = of_subject)
        ORDER BY id LIMIT most) AS chosen;
      PERFORM ${schema}.lock_names(names, true);
      WITH erased AS (
        UPDATE ${schema}.runs SET pruned = true, subject = '', metadata = NULL
        WHERE id = ANY (ids) AND finished AND NOT pruned AND updated_at < before RETURNING id)
      SELECT coalesce(array_agg(id), '{}') INTO ids FROM erased;
      DELETE FROM ${schema}.commits WHERE run = ANY (ids);
      DELETE FROM ${schema}.artifacts WHERE run = ANY (ids);
      RETURN json_build_object('count', cardinality(ids), 'last', last);
    END`,
  );
}
