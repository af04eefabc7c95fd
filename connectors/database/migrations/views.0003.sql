-- The views named report_* are promised to analysts: a release may add a column, and no more.
-- Each figure is a subquery, not a GROUP BY, so that both databases work out only the rows and
-- columns that are asked for. Flags are 0 or 1 on both, and can be summed.
CREATE VIEW shift_facts AS
SELECT id AS shift, name, role, location, starts_at, local_day AS day, {weekday} AS weekday,
    local_time AS time, CAST(substr(local_time, 1, 2) AS integer) AS hour
FROM shifts;

-- A claim is a person's own request for a seat, which no rule refused.
CREATE VIEW attempt_facts AS
SELECT a.id, a.at, a.action, a.shift_id, a.person_id, a.source, a.outcome, a.reason,
    CASE WHEN a.action NOT IN ('take', 'swap') OR a.outcome = 'refused' THEN 0
    -- The coordinator has settled a review, which someone else may have written.
    WHEN a.message_id IS NULL THEN coalesce((
        SELECT 0 FROM questions q
        WHERE q.closed_at = a.at AND q.kind = 'review' AND q.state = 'answered'
            AND q.asker <> a.person_id
        LIMIT 1
    ), 1)
    -- A reply goes to the author. If that is someone else, it is a manager, or a yes to a trade.
    ELSE coalesce((
        SELECT coalesce((
            SELECT 1 FROM questions q
            WHERE q.closed_at = a.at AND q.kind = 'consent' AND q.asker = a.person_id
                AND q.state = 'answered' AND q.closed_by = r.person_id
            LIMIT 1
        ), 0)
        FROM outbox r
        WHERE r.message_id = a.message_id AND r.kind = 'reply' AND r.person_id <> a.person_id
        LIMIT 1
    ), 1) END AS claim,
    -- The messages of one batch share a time, and follow their ids.
    CASE WHEN a.outcome <> 'taken' THEN 0 ELSE coalesce((
        SELECT 1 FROM history h
        WHERE h.shift_id = a.shift_id AND h.person_id = a.person_id AND h.kind = 'assigned'
            AND (h.at > a.at OR (h.at = a.at AND h.message_id > a.message_id))
        LIMIT 1
    ), 0) END AS got_later
FROM attempts a;

CREATE VIEW report_attempts AS
SELECT a.id AS attempt, a.at, s.*, a.person_id,
    (SELECT email FROM people WHERE id = a.person_id) AS person,
    a.action, a.source, a.outcome, a.reason, a.claim, a.got_later
FROM shift_facts s JOIN attempt_facts a ON a.shift_id = s.shift;

CREATE VIEW report_contested AS
SELECT s.*,
    (SELECT count(*) FROM seats WHERE shift_id = s.shift) AS seats,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND claim = 1) AS wanted,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND outcome = 'confirmed' AND claim = 1) AS won,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND outcome = 'taken' AND claim = 1) AS lost,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND outcome = 'taken' AND claim = 1 AND got_later = 0) AS missed
FROM shift_facts s
WHERE (SELECT 1 FROM attempt_facts
    WHERE shift_id = s.shift AND outcome = 'taken' AND claim = 1 LIMIT 1) IS NOT NULL;

-- Of a person's lost claims to one shift, the last stands for all.
-- The CASE makes one test of three, after the join. Given them apart, PostgreSQL expects a single
-- attempt to pass, and reads every shift again for each that does.
CREATE VIEW report_missed_out AS
SELECT s.*, a.person_id,
    (SELECT email FROM people WHERE id = a.person_id) AS person,
    (SELECT name FROM people WHERE id = a.person_id) AS person_name
FROM shift_facts s JOIN attempt_facts a ON a.shift_id = s.shift
WHERE a.outcome = 'taken' AND CASE WHEN a.got_later = 0 AND a.claim = 1 THEN (
    SELECT 1 FROM attempt_facts again
    WHERE again.shift_id = s.shift AND again.outcome = 'taken'
        AND again.person_id = a.person_id AND again.id > a.id AND again.claim = 1
    LIMIT 1) IS NULL END;

CREATE VIEW report_fill_rate AS
SELECT counted.*, seats - filled AS empty,
    CAST(round(1.0 * filled / nullif(seats, 0), 3) AS double precision) AS fill_rate
FROM (
    SELECT s.*,
        (SELECT count(*) FROM seats WHERE shift_id = s.shift) AS seats,
        (SELECT count(holder) FROM seats WHERE shift_id = s.shift) AS filled
    FROM shift_facts s
) AS counted
WHERE seats > 0;

-- A coordinator may answer a review before it is handed to them.
CREATE VIEW report_time_to_answer AS
SELECT m.id AS message, m.received_at, m.source, m.outcome,
    CAST(round({seconds}, 3) AS double precision) AS seconds,
    coalesce((
        SELECT 1 FROM questions q
        WHERE q.message_id = m.id AND q.kind IN ('review', 'approval') AND (q.with_coordinator
            OR (q.state = 'answered' AND coalesce(q.closed_by, 0) <> coalesce(q.asker, -1)))
        LIMIT 1
    ), 0) AS needed_human,
    (SELECT s.role FROM attempts a JOIN shifts s ON s.id = a.shift_id
        WHERE a.message_id = m.id ORDER BY a.id LIMIT 1) AS role,
    (SELECT s.location FROM attempts a JOIN shifts s ON s.id = a.shift_id
        WHERE a.message_id = m.id ORDER BY a.id LIMIT 1) AS location
FROM inbox m
WHERE m.outcome <> 'ignored';
