-- A journal of format version 1, from pg_dump. Never regenerate it: see packages/codeact/test/format-1/story.ts.

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA codeact;

CREATE FUNCTION codeact.apply_commits(this_sender uuid, this_message bigint, batch jsonb, bytes bytea) RETURNS text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$DECLARE
      now constant bigint := "codeact".ms(clock_timestamp());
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
        INTO stored FROM "codeact".runs WHERE run_id = c.run_id;
        row_id := stored.id;

        IF c.again THEN
          SELECT position + length INTO new_length FROM "codeact".commits
          WHERE run = row_id AND token = c.token;
          IF FOUND THEN
            -- The first try may have been cut off while it waited for a standby. A write makes this one wait too.
            UPDATE "codeact".runs SET message = message WHERE id = row_id;
            results := results || format('{"type":"committed","revision":%s,"length":%s}', c.next_revision, new_length);
            CONTINUE;
          END IF;
        END IF;

        IF c.role <> 'take' AND c.length > stored.length THEN
          RAISE 'the database has lost events of the run % that it had stored, as after a restore or a failover', c.run_id;
        END IF;
        IF coalesce(stored.revision, 0) <> c.revision OR stored.pruned OR stored.late OR (c.role = 'take'
          AND (stored.length <> c.length OR "codeact".expiry(stored.renewed_at, stored.lease_ms) > now))
        THEN
          results := results || conflict;
          CONTINUE;
        END IF;
        IF c.repairs IS NOT NULL THEN
          IF EXISTS (SELECT FROM "codeact".runs WHERE repairs = c.repairs) THEN
            results := results || conflict;
            CONTINUE;
          END IF;
        END IF;

        IF c.guards IS NOT NULL THEN
          refusing := '{}';
          FOR n IN 0 .. jsonb_array_length(c.guards) - 1 LOOP
            mark := c.guards -> n;
            CONTINUE WHEN NOT EXISTS (SELECT FROM "codeact".unsettled_writes WHERE key = mark ->> 'key');
            key_rivals := ARRAY(SELECT * FROM "codeact".rivals(mark ->> 'key', c.run_id, now));
            IF EXISTS (SELECT FROM unnest(key_rivals) AS rival
              WHERE NOT (mark -> 'accepts') ? concat(rival ->> 'state', ' ', rival ->> 'actionId'))
            THEN
              refusing := refusing || key_rivals;
            END IF;
          END LOOP;
          IF cardinality(refusing) > 0 THEN
            IF c.again AND c.role = 'hold' THEN
              UPDATE "codeact".runs SET sender = this_sender, message = this_message WHERE id = row_id;
            END IF;
            results := results || jsonb_build_object('type', 'duplicate', 'rivals', refusing)::text;
            CONTINUE;
          END IF;
        END IF;

        new_length := coalesce(stored.length, 0) + c.count;
        IF row_id IS NULL THEN
          INSERT INTO "codeact".runs (run_id, subject, metadata, repairs, status, finished, due_at, renewed_at, lease_ms,
            revision, fence, length, created_at, updated_at, sender, message)
          VALUES (c.run_id, coalesce(c.subject, ''), c.metadata, c.repairs, coalesce(c.status, 'running'),
            coalesce(c.finished, false), c.due_at, now, c.lease_ms, c.next_revision,
            CASE c.role WHEN 'take' THEN c.next_revision ELSE 0 END, new_length, now, now, this_sender, this_message)
          RETURNING id INTO row_id;
        ELSIF c.role = 'hold' AND c.status IS NULL THEN
          UPDATE "codeact".runs SET length = new_length, renewed_at = now, lease_ms = c.lease_ms, updated_at = now,
            sender = this_sender, message = this_message
          WHERE id = row_id;
        ELSE
          UPDATE "codeact".runs SET revision = c.next_revision, length = new_length, updated_at = now,
            fence = CASE c.role WHEN 'take' THEN c.next_revision ELSE fence END,
            renewed_at = CASE c.role WHEN 'note' THEN renewed_at ELSE now END,
            lease_ms = CASE c.role WHEN 'note' THEN lease_ms ELSE c.lease_ms END,
            status = coalesce(c.status, status), finished = coalesce(c.finished, finished),
            due_at = CASE WHEN c.status IS NULL THEN due_at ELSE c.due_at END,
            sender = this_sender, message = this_message
          WHERE id = row_id;
        END IF;

        IF c.token IS NOT NULL THEN
          INSERT INTO "codeact".commits
          VALUES (row_id, new_length - c.count, c.count, c.token, convert_from(substr(bytes, c.start, c.size), 'UTF8'));
        END IF;
        FOR n IN 0 .. jsonb_array_length(c.marks) - 1 LOOP
          mark := c.marks -> n;
          IF mark ? 'state' THEN
            INSERT INTO "codeact".unsettled_writes
            VALUES (mark ->> 'key', mark ->> 'actionId', row_id, mark ->> 'state', (mark ->> 'expiresAt')::float8)
            ON CONFLICT (key, action_id) DO UPDATE SET state = excluded.state, expires_at = excluded.expires_at;
          ELSE
            DELETE FROM "codeact".unsettled_writes WHERE key = mark ->> 'key' AND action_id = mark ->> 'actionId';
          END IF;
        END LOOP;
        IF c.artifacts IS NOT NULL THEN
          INSERT INTO "codeact".artifacts SELECT a.id, row_id, a.description, substr(bytes, a.start, a.size)
          FROM jsonb_to_recordset(c.artifacts) AS a (id text, description text, start integer, size integer);
        END IF;
        results := results || format('{"type":"committed","revision":%s,"length":%s}', c.next_revision, new_length);
      END LOOP;
      RETURN '[' || array_to_string(results, ',') || ']';
    END$$;

CREATE PROCEDURE codeact.commit_batch(IN sender uuid, IN message bigint, IN synced boolean, IN names text[], IN commits jsonb, IN bytes bytea, INOUT result text)
    LANGUAGE plpgsql
    AS $$BEGIN COMMIT; SET TRANSACTION ISOLATION LEVEL READ COMMITTED; PERFORM "codeact".lock_names(names, synced); result := "codeact".apply_commits(sender, message, commits, bytes); COMMIT; END$$;

CREATE FUNCTION codeact.expiry(renewed_at bigint, lease_ms bigint) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$SELECT greatest(renewed_at, "codeact".ms(pg_postmaster_start_time())) + lease_ms$$;

CREATE FUNCTION codeact.lock_names(names text[], synced boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$BEGIN
      IF NOT synced THEN SET LOCAL synchronous_commit = off;
      ELSIF current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on;
      END IF;
      PERFORM pg_advisory_xact_lock(id)
      FROM (SELECT hashtextextended('"codeact"' || unnest(names), 0) AS id ORDER BY id) AS sorted;
    END$$;

CREATE FUNCTION codeact.ms(moment timestamp with time zone) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$SELECT floor(date_part('epoch', moment) * 1000)::bigint$$;

CREATE PROCEDURE codeact.prune_batch(IN before double precision, IN subject text, IN after bigint, IN most integer, INOUT result text)
    LANGUAGE plpgsql
    AS $$BEGIN COMMIT; SET TRANSACTION ISOLATION LEVEL READ COMMITTED; result := "codeact".prune_runs(before, subject, after, most); COMMIT; END$$;

CREATE FUNCTION codeact.prune_runs(before double precision, of_subject text, after bigint, most integer) RETURNS text
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_custom_plan'
    AS $$DECLARE
      ids bigint[];
      names text[];
      last bigint;
    BEGIN
      SELECT array_agg(id), array_agg('run ' || run_id), max(id) INTO ids, names, last FROM (
        SELECT id, run_id FROM "codeact".runs
        WHERE finished AND NOT pruned AND id > after AND updated_at < before AND (of_subject IS NULL OR subject = of_subject)
        ORDER BY id LIMIT most) AS chosen;
      PERFORM "codeact".lock_names(names, true);
      WITH erased AS (
        UPDATE "codeact".runs SET pruned = true, subject = '', metadata = NULL
        WHERE id = ANY (ids) AND finished AND NOT pruned AND updated_at < before RETURNING id)
      SELECT coalesce(array_agg(id), '{}') INTO ids FROM erased;
      DELETE FROM "codeact".commits WHERE run = ANY (ids);
      DELETE FROM "codeact".artifacts WHERE run = ANY (ids);
      RETURN json_build_object('count', cardinality(ids), 'last', last);
    END$$;

CREATE FUNCTION codeact.rivals(write_key text, own_run text, now bigint) RETURNS SETOF jsonb
    LANGUAGE sql STABLE
    AS $$SELECT jsonb_strip_nulls(jsonb_build_object('actionId', w.action_id, 'key', w.key, 'state', w.state,
       'expiresAt', w.expires_at, 'ownerAlive', coalesce("codeact".expiry(r.renewed_at, r.lease_ms) > now, false)))
     FROM "codeact".unsettled_writes w JOIN "codeact".runs r ON r.id = w.run
     WHERE w.key = write_key AND r.run_id <> own_run$$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE codeact.artifacts (
    artifact_id text NOT NULL COLLATE pg_catalog."C",
    run bigint NOT NULL,
    description text NOT NULL,
    data bytea NOT NULL
);

CREATE TABLE codeact.commits (
    run bigint NOT NULL,
    "position" integer NOT NULL,
    length integer NOT NULL,
    token uuid NOT NULL,
    events text NOT NULL
);

CREATE TABLE codeact.journal_format (
    version integer
);

CREATE TABLE codeact.runs (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    metadata text,
    repairs text COLLATE pg_catalog."C",
    status text NOT NULL,
    finished boolean NOT NULL,
    pruned boolean DEFAULT false NOT NULL,
    due_at double precision,
    renewed_at bigint,
    lease_ms bigint,
    revision integer NOT NULL,
    fence integer NOT NULL,
    length integer NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    sender uuid NOT NULL,
    message bigint NOT NULL
)
WITH (fillfactor='80');

ALTER TABLE codeact.runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME codeact.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE codeact.unsettled_writes (
    key text NOT NULL COLLATE pg_catalog."C",
    action_id text NOT NULL COLLATE pg_catalog."C",
    run bigint NOT NULL,
    state text NOT NULL,
    expires_at double precision
);

INSERT INTO codeact.artifacts VALUES ('paused.6d464aac941cbc34fc6b', 5, '{"mimeType":"image/png"}', '\x89504e4700ff');

INSERT INTO codeact.commits VALUES (2, 0, 1, '2ce72cc7-8c79-4c85-828e-196a536eab6a', '[{"type":"run.started","code":"return 1 + 1","limits":{"maxScriptBytes":131072,"maxHostResponseBytes":2097152,"maxRequestBytes":2097152,"maxOutputValueBytes":2097152,"maxTotalResponseBytes":134217728,"maxTotalRequestBytes":134217728,"maxTotalOutputBytes":16777216,"maxTotalAttachmentBytes":134217728,"maxConcurrentToolCalls":8,"maxToolCalls":1000,"maxOtherRequests":10000,"maxOutputs":50000,"maxOutputBytes":40000,"memoryBytes":134217728,"cpuMs":10000,"timeoutMs":900000,"approvalTtlMs":31536000000000},"sandbox":{"kind":"quickjs","runtimeVersion":1},"seed":"fe754562c2dd4422807517de223850b0","at":1799095140162}]');
INSERT INTO codeact.commits VALUES (2, 1, 1, 'c6647190-6ec8-4ac1-8836-1f739d120052', '[{"type":"run.completed","value":2,"at":1799095140163}]');
INSERT INTO codeact.commits VALUES (3, 0, 1, 'ad6cf032-4c16-470a-9231-10823bc67597', '[{"type":"run.started","subject":"ann","code":"await tools.tag({ id: 9 }); throw new Error(\"A typo.\")","limits":{"maxScriptBytes":131072,"maxHostResponseBytes":2097152,"maxRequestBytes":2097152,"maxOutputValueBytes":2097152,"maxTotalResponseBytes":134217728,"maxTotalRequestBytes":134217728,"maxTotalOutputBytes":16777216,"maxTotalAttachmentBytes":134217728,"maxConcurrentToolCalls":8,"maxToolCalls":1000,"maxOtherRequests":10000,"maxOutputs":50000,"maxOutputBytes":40000,"memoryBytes":134217728,"cpuMs":10000,"timeoutMs":900000,"approvalTtlMs":31536000000000},"sandbox":{"kind":"quickjs","runtimeVersion":1},"seed":"fb5deb2e1232495da46d752aab9c2f60","at":1799095140165}]');
INSERT INTO codeact.commits VALUES (3, 1, 3, '64480ac2-8757-4ec1-9525-3abdeca07884', '[{"type":"action.proposed","requestId":0,"actionId":"failed.dfc15e11a892766e4a08","tool":"tag","input":{"id":9},"effect":"write","definition":"31438d0acd94da76b414ece5-w","at":1799095140167},{"type":"authority.granted","actionId":"failed.dfc15e11a892766e4a08","reason":"The tool is registered.","at":1799095140167},{"type":"action.started","actionId":"failed.dfc15e11a892766e4a08","at":1799095140167}]');
INSERT INTO codeact.commits VALUES (3, 4, 2, '7d40d3c7-40dc-497d-abaf-73e77b8f3819', '[{"type":"action.completed","actionId":"failed.dfc15e11a892766e4a08","reply":{"data":null,"text":"","attachments":[],"truncated":false},"at":1799095140169},{"type":"request.delivered","requestId":0,"now":1799095140169,"at":1799095140169}]');
INSERT INTO codeact.commits VALUES (3, 6, 1, 'dd118427-01e1-46c0-b88f-a6b50bdbd08c', '[{"type":"run.failed","error":{"kind":"runtime","message":"A typo.","line":1,"column":44},"at":1799095140169}]');
INSERT INTO codeact.commits VALUES (4, 0, 1, '7da8d18f-afc4-4b37-8e97-038620f65468', '[{"type":"run.started","subject":"ann","code":"return (await tools.ship({ id: 1 })).data","limits":{"maxScriptBytes":131072,"maxHostResponseBytes":2097152,"maxRequestBytes":2097152,"maxOutputValueBytes":2097152,"maxTotalResponseBytes":134217728,"maxTotalRequestBytes":134217728,"maxTotalOutputBytes":16777216,"maxTotalAttachmentBytes":134217728,"maxConcurrentToolCalls":8,"maxToolCalls":1000,"maxOtherRequests":10000,"maxOutputs":50000,"maxOutputBytes":40000,"memoryBytes":134217728,"cpuMs":10000,"timeoutMs":900000,"approvalTtlMs":31536000000000},"sandbox":{"kind":"quickjs","runtimeVersion":1},"seed":"e65db2e0028b43c681005799b57c92d3","at":1799095140173}]');
INSERT INTO codeact.commits VALUES (4, 1, 3, '8250e6ad-3db9-40fb-ab5d-c413f6d70ac7', '[{"type":"action.proposed","requestId":0,"actionId":"indeterminate.1d5dc6ada198a1e8b548","tool":"ship","input":{"id":1},"effect":"write","definition":"9ddb5e1fb326af8963c5a493-w","at":1799095140174},{"type":"authority.granted","actionId":"indeterminate.1d5dc6ada198a1e8b548","reason":"The tool is registered.","at":1799095140174},{"type":"action.started","actionId":"indeterminate.1d5dc6ada198a1e8b548","at":1799095140174}]');
INSERT INTO codeact.commits VALUES (4, 4, 2, 'd5ff3a07-aa84-4799-b6c9-48a211182358', '[{"type":"action.indeterminate","actionId":"indeterminate.1d5dc6ada198a1e8b548","error":{"kind":"indeterminate","message":"It is not known whether ship took effect. It threw: socket hang up","tool":"ship","callId":"indeterminate.1d5dc6ada198a1e8b548","outcome":"unknown"},"at":1799095140175},{"type":"run.indeterminate","at":1799095140175}]');
INSERT INTO codeact.commits VALUES (5, 0, 1, '6e3fcd7e-fc87-4d96-95f0-32867c45718c', '[{"type":"run.started","subject":"ann","code":"type Order = { id: number; cents: number };\nconst { tools: found } = await catalog.search(\"refund\");\nconst orders: Order[] = (await tools.list_orders({})).data;\nconst chart = await tools.draw_chart({});\nemit.image(chart.attachments[0]);\nconst refused = await tools.close_shop({}).catch((error) => error.message);\nawait sleep(1);\nconst first = await Promise.race(orders.map(({ id }) => tools.tag({ id }).then(() => id)));\nconsole.log(\"tagged\", first, Object.keys(tools).length);\nconst paid = await tools.refund({ id: first, pin: input.pin, at: Date.now(), nonce: Math.random() });\nreturn { found: found[0].name, refused, paid: paid.data, note: input.note }","input":{"pin":"hunter2","note":"p\u0000q\udc00 検索"},"metadata":{"ticket":12},"limits":{"maxScriptBytes":131072,"maxHostResponseBytes":2097152,"maxRequestBytes":2097152,"maxOutputValueBytes":2097152,"maxTotalResponseBytes":134217728,"maxTotalRequestBytes":134217728,"maxTotalOutputBytes":16777216,"maxTotalAttachmentBytes":134217728,"maxConcurrentToolCalls":8,"maxToolCalls":1000,"maxOtherRequests":10000,"maxOutputs":50000,"maxOutputBytes":40000,"memoryBytes":134217728,"cpuMs":10000,"timeoutMs":900000,"approvalTtlMs":31536000000000},"sandbox":{"kind":"quickjs","runtimeVersion":1},"source":"\n0;const { tools: found } = await catalog.search(\"refund\");\nconst orders = (await tools.list_orders({})).data;\nconst chart = await tools.draw_chart({});\nemit.image(chart.attachments[0]);\nconst refused = await tools.close_shop({}).catch((error) => error.message);\nawait sleep(1);\nconst first = await Promise.race(orders.map(({ id }) => tools.tag({ id }).then(() => id)));\nconsole.log(\"tagged\", first, Object.keys(tools).length);\nconst paid = await tools.refund({ id: first, pin: input.pin, at: Date.now(), nonce: Math.random() });\nreturn { found: found[0].name, refused, paid: paid.data, note: input.note }","mapping":[[[2,3,2,1]],[[3,14,3,23]]],"seed":"6365abfbf92e41aaafdf5f58a864a8c9","at":1799095140182}]');
INSERT INTO codeact.commits VALUES (5, 1, 17, 'ee731e08-70b6-4c63-b65d-f00e59f52b60', '[{"type":"request.made","requestId":0,"request":{"operation":"catalog.search","query":"refund"},"at":1799095140186},{"type":"request.delivered","requestId":0,"value":{"tools":[{"name":"refund","description":"refund."}]},"now":1799095140187,"at":1799095140187},{"type":"action.proposed","requestId":1,"actionId":"paused.1d5afee8eb0f0e43d171","tool":"list_orders","input":{},"effect":"read","definition":"761658e219e00851929268a0-r","at":1799095140187},{"type":"authority.granted","actionId":"paused.1d5afee8eb0f0e43d171","reason":"The tool is registered.","at":1799095140187},{"type":"action.started","actionId":"paused.1d5afee8eb0f0e43d171","at":1799095140187},{"type":"action.completed","actionId":"paused.1d5afee8eb0f0e43d171","reply":{"data":[{"id":1,"cents":500},{"id":2,"cents":1000}],"text":"","attachments":[],"truncated":false},"at":1799095140187},{"type":"request.delivered","requestId":1,"now":1799095140187,"at":1799095140187},{"type":"action.proposed","requestId":2,"actionId":"paused.7c4150d084744561acae","tool":"draw_chart","input":{},"effect":"read","definition":"a4abd77abd1448941cd8a09d-r","at":1799095140188},{"type":"authority.granted","actionId":"paused.7c4150d084744561acae","reason":"The tool is registered.","at":1799095140188},{"type":"action.started","actionId":"paused.7c4150d084744561acae","at":1799095140188},{"type":"action.completed","actionId":"paused.7c4150d084744561acae","reply":{"data":null,"text":"","attachments":[{"artifactId":"paused.6d464aac941cbc34fc6b","mimeType":"image/png","bytes":6}],"truncated":false},"at":1799095140188},{"type":"request.delivered","requestId":2,"now":1799095140188,"at":1799095140188},{"type":"program.answer","answer":"M","at":1799095140188},{"type":"program.output","item":{"type":"image","artifactId":"paused.6d464aac941cbc34fc6b"},"at":1799095140188},{"type":"action.proposed","requestId":3,"actionId":"paused.dffd8ceee6788ee70b8f","tool":"close_shop","input":{},"effect":"write","definition":"bee7175127dbe62bed688f0e-w","at":1799095140188},{"type":"authority.granted","actionId":"paused.dffd8ceee6788ee70b8f","reason":"The tool is registered.","at":1799095140188},{"type":"action.started","actionId":"paused.dffd8ceee6788ee70b8f","at":1799095140188}]');
INSERT INTO codeact.commits VALUES (5, 18, 2, 'b02f5f89-e559-46e4-a286-c5a3e88b3828', '[{"type":"action.failed","actionId":"paused.dffd8ceee6788ee70b8f","error":{"kind":"tool_error","message":"It is closed already.","tool":"close_shop","callId":"paused.dffd8ceee6788ee70b8f"},"at":1799095140190},{"type":"request.delivered","requestId":3,"now":1799095140190,"at":1799095140190}]');
INSERT INTO codeact.commits VALUES (5, 20, 8, 'ad5795e0-e0f7-4d5d-9ec3-fc08d732bd8d', '[{"type":"request.made","requestId":4,"request":{"operation":"timer","ms":1},"at":1799095140191},{"type":"request.delivered","requestId":4,"now":1799095140191,"at":1799095140191},{"type":"action.proposed","requestId":5,"actionId":"paused.f1178187f65194e7f741","tool":"tag","input":{"id":1},"effect":"write","definition":"31438d0acd94da76b414ece5-w","at":1799095140192},{"type":"action.proposed","requestId":6,"actionId":"paused.07a89794d105d4683189","tool":"tag","input":{"id":2},"effect":"write","definition":"31438d0acd94da76b414ece5-w","at":1799095140192},{"type":"authority.granted","actionId":"paused.f1178187f65194e7f741","reason":"The tool is registered.","at":1799095140192},{"type":"authority.granted","actionId":"paused.07a89794d105d4683189","reason":"The tool is registered.","at":1799095140192},{"type":"action.started","actionId":"paused.f1178187f65194e7f741","at":1799095140192},{"type":"action.started","actionId":"paused.07a89794d105d4683189","at":1799095140192}]');
INSERT INTO codeact.commits VALUES (5, 28, 4, 'f7ed0b21-9d90-4288-b3e2-34697baea79c', '[{"type":"action.completed","actionId":"paused.f1178187f65194e7f741","reply":{"data":null,"text":"","attachments":[],"truncated":false},"at":1799095140193},{"type":"action.completed","actionId":"paused.07a89794d105d4683189","reply":{"data":null,"text":"","attachments":[],"truncated":false},"at":1799095140193},{"type":"request.delivered","requestId":5,"now":1799095140193,"at":1799095140193},{"type":"request.delivered","requestId":6,"now":1799095140193,"at":1799095140193}]');
INSERT INTO codeact.commits VALUES (5, 32, 5, 'b0071c9a-49d4-4421-b3d2-f5ef3830cac4', '[{"type":"program.answer","answer":"N[\"close_shop\",\"draw_chart\",\"list_orders\",\"refund\",\"ship\",\"tag\"]","at":1799095140194},{"type":"program.output","item":{"type":"json","value":"tagged 1 6"},"at":1799095140194},{"type":"action.proposed","requestId":7,"actionId":"paused.290d05dd031a65a4328c","tool":"refund","input":{"id":1,"pin":"hunter2","at":1799095140193,"nonce":0.6316328597430814},"effect":"write","secrets":[["pin"]],"definition":"dc57d14ed50e3dd5b5c1e9db-w","at":1799095140194},{"type":"approval.requested","actionId":"paused.290d05dd031a65a4328c","reason":"The tool needs approval.","expiresAt":33335095140195,"at":1799095140195},{"type":"run.paused","requests":8,"at":1799095140195}]');

INSERT INTO codeact.journal_format VALUES (1);

INSERT INTO codeact.runs OVERRIDING SYSTEM VALUE VALUES (1, 'pruned', '', NULL, NULL, 'completed', true, true, NULL, 1799095140158, NULL, 2, 1, 2, 1799095140155, 1799095140158, '6a9b9e5c-5586-44e2-94ef-db1298ce8a8b', 2);
INSERT INTO codeact.runs OVERRIDING SYSTEM VALUE VALUES (2, 'completed', '', NULL, NULL, 'completed', true, false, NULL, 1799095140164, NULL, 2, 1, 2, 1799095140162, 1799095140164, '6a9b9e5c-5586-44e2-94ef-db1298ce8a8b', 4);
INSERT INTO codeact.runs OVERRIDING SYSTEM VALUE VALUES (3, 'failed', 'ann', NULL, NULL, 'failed', true, false, NULL, 1799095140170, NULL, 2, 1, 7, 1799095140166, 1799095140170, '6a9b9e5c-5586-44e2-94ef-db1298ce8a8b', 8);
INSERT INTO codeact.runs OVERRIDING SYSTEM VALUE VALUES (4, 'indeterminate', 'ann', NULL, NULL, 'indeterminate', false, false, NULL, 1799095140175, NULL, 2, 1, 6, 1799095140173, 1799095140175, '6a9b9e5c-5586-44e2-94ef-db1298ce8a8b', 11);
INSERT INTO codeact.runs OVERRIDING SYSTEM VALUE VALUES (5, 'paused', 'ann', '{"ticket":12}', NULL, 'paused', false, false, 33335095140195, 1799095140195, NULL, 2, 1, 37, 1799095140182, 1799095140195, '6a9b9e5c-5586-44e2-94ef-db1298ce8a8b', 17);

INSERT INTO codeact.unsettled_writes VALUES ('Y0OiGQHLonntjvA31DqrT8d_ANWHwvfIlv4MFIJUae0', 'indeterminate.1d5dc6ada198a1e8b548', 4, 'unknown', NULL);
INSERT INTO codeact.unsettled_writes VALUES ('toJkck74kaYYgTv3vhXquaN9dzNQ14mcdm2Hkcx4CUk', 'paused.290d05dd031a65a4328c', 5, 'waiting', 33335095140195);

SELECT pg_catalog.setval('codeact.runs_id_seq', 5, true);

ALTER TABLE ONLY codeact.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (artifact_id);

ALTER TABLE ONLY codeact.commits
    ADD CONSTRAINT commits_pkey PRIMARY KEY (run, "position", token);

ALTER TABLE ONLY codeact.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY codeact.runs
    ADD CONSTRAINT runs_run_id_key UNIQUE (run_id);

ALTER TABLE ONLY codeact.unsettled_writes
    ADD CONSTRAINT unsettled_writes_pkey PRIMARY KEY (key, action_id);

CREATE INDEX artifacts_by_run ON codeact.artifacts USING btree (run);

CREATE UNIQUE INDEX runs_by_repairs ON codeact.runs USING btree (repairs) WHERE (repairs IS NOT NULL);

CREATE INDEX runs_by_subject ON codeact.runs USING btree (subject, id);

CREATE INDEX runs_unfinished ON codeact.runs USING btree (id) WHERE (NOT finished);
