-- Made by `python -m tests.releases`. Do not edit.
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
CREATE EXTENSION IF NOT EXISTS btree_gist WITH SCHEMA public;
COMMENT ON EXTENSION btree_gist IS 'support for indexing common datatypes in GiST';
CREATE FUNCTION public.refuse_taken_seat() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP <> 'TRUNCATE' OR EXISTS (SELECT FROM seats WHERE holder IS NOT NULL) THEN
        RAISE integrity_constraint_violation
            USING MESSAGE = TG_NAME || ': this seat is taken; free it first';
    END IF;
    RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.attempts (
    id integer NOT NULL,
    at timestamp with time zone NOT NULL,
    action character varying NOT NULL,
    shift_id character varying NOT NULL,
    person_id integer NOT NULL,
    outcome character varying NOT NULL,
    reason character varying NOT NULL,
    message_id integer,
    source character varying NOT NULL
);
CREATE TABLE public.history (
    id integer NOT NULL,
    at timestamp with time zone NOT NULL,
    kind character varying NOT NULL,
    shift_id character varying NOT NULL,
    person_id integer,
    actor_id integer,
    message_id integer,
    source character varying NOT NULL,
    note character varying NOT NULL
);
CREATE TABLE public.outbox (
    id integer NOT NULL,
    kind character varying NOT NULL,
    person_id integer,
    body character varying NOT NULL,
    message_id integer,
    question_id integer,
    shift_id character varying,
    urgent boolean NOT NULL,
    key character varying,
    created_at timestamp with time zone NOT NULL,
    route character varying NOT NULL,
    recipient character varying NOT NULL,
    via character varying,
    public boolean NOT NULL,
    bookings json,
    state character varying NOT NULL,
    tries integer NOT NULL,
    next_try_at timestamp with time zone NOT NULL,
    error character varying,
    finished_at timestamp with time zone
);
CREATE TABLE public.questions (
    id integer NOT NULL,
    kind character varying NOT NULL,
    asker integer,
    asked integer,
    message_id integer,
    options json NOT NULL,
    terms character varying NOT NULL,
    reason character varying NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    refers json NOT NULL,
    urgent boolean NOT NULL,
    with_coordinator boolean NOT NULL,
    state character varying NOT NULL,
    closed_at timestamp with time zone,
    closed_by integer
);
CREATE VIEW public.attempt_facts AS
 SELECT a.id,
    a.at,
    a.action,
    a.shift_id,
    a.person_id,
    a.source,
    a.outcome,
    a.reason,
        CASE
            WHEN (((a.action)::text <> ALL ((ARRAY['take'::character varying, 'swap'::character varying])::text[])) OR ((a.outcome)::text = 'refused'::text)) THEN 0
            WHEN (a.message_id IS NULL) THEN COALESCE(( SELECT 0
               FROM public.questions q
              WHERE ((q.closed_at = a.at) AND ((q.kind)::text = 'review'::text) AND ((q.state)::text = 'answered'::text) AND (q.asker <> a.person_id))
             LIMIT 1), 1)
            ELSE COALESCE(( SELECT COALESCE(( SELECT 1
                       FROM public.questions q
                      WHERE ((q.closed_at = a.at) AND ((q.kind)::text = 'consent'::text) AND (q.asker = a.person_id) AND ((q.state)::text = 'answered'::text) AND (q.closed_by = r.person_id))
                     LIMIT 1), 0) AS "coalesce"
               FROM public.outbox r
              WHERE ((r.message_id = a.message_id) AND ((r.kind)::text = 'reply'::text) AND (r.person_id <> a.person_id))
             LIMIT 1), 1)
        END AS claim,
        CASE
            WHEN ((a.outcome)::text <> 'taken'::text) THEN 0
            ELSE COALESCE(( SELECT 1
               FROM public.history h
              WHERE (((h.shift_id)::text = (a.shift_id)::text) AND (h.person_id = a.person_id) AND ((h.kind)::text = 'assigned'::text) AND ((h.at > a.at) OR ((h.at = a.at) AND (h.message_id > a.message_id))))
             LIMIT 1), 0)
        END AS got_later
   FROM public.attempts a;
CREATE SEQUENCE public.attempts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.attempts_id_seq OWNED BY public.attempts.id;
CREATE TABLE public.connector_state (
    connector character varying NOT NULL,
    key character varying NOT NULL,
    value json NOT NULL
);
CREATE SEQUENCE public.history_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.history_id_seq OWNED BY public.history.id;
CREATE TABLE public.house (
    id integer NOT NULL,
    revision integer NOT NULL,
    timezone character varying NOT NULL,
    rules json NOT NULL,
    target character varying DEFAULT 'database'::character varying NOT NULL,
    CONSTRAINT one_house CHECK ((id = 1))
);
CREATE TABLE public.hubspot_links (
    shift_id character varying NOT NULL,
    number integer NOT NULL,
    record_id character varying,
    due boolean NOT NULL,
    troubled boolean NOT NULL,
    waiting_since timestamp with time zone,
    version character varying NOT NULL,
    link character varying NOT NULL
);
CREATE TABLE public.hubspot_parcels (
    id integer NOT NULL,
    message_id integer,
    parcel character varying NOT NULL
);
CREATE TABLE public.inbox (
    id integer NOT NULL,
    key character varying NOT NULL,
    digest character varying NOT NULL,
    source character varying NOT NULL,
    sender character varying NOT NULL,
    text character varying NOT NULL,
    sent_at timestamp with time zone NOT NULL,
    received_at timestamp with time zone NOT NULL,
    context json,
    reading character varying,
    reading_until timestamp with time zone,
    outcome character varying,
    actions character varying,
    reply character varying,
    decided_at timestamp with time zone
);
CREATE SEQUENCE public.inbox_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.inbox_id_seq OWNED BY public.inbox.id;
CREATE SEQUENCE public.outbox_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.people (
    id integer NOT NULL,
    email character varying NOT NULL,
    name character varying NOT NULL,
    slack_id character varying NOT NULL,
    roles json NOT NULL,
    aliases json NOT NULL,
    manager boolean NOT NULL,
    active boolean NOT NULL,
    addresses json NOT NULL
);
CREATE TABLE public.shifts (
    id character varying NOT NULL,
    folded_id character varying NOT NULL,
    name character varying NOT NULL,
    role character varying NOT NULL,
    location character varying NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    imported character varying NOT NULL,
    local_day date,
    local_time character varying,
    CONSTRAINT shift_ends_after_start CHECK ((ends_at > starts_at))
);
CREATE VIEW public.shift_facts AS
 SELECT shifts.id AS shift,
    shifts.name,
    shifts.role,
    shifts.location,
    shifts.starts_at,
    shifts.local_day AS day,
    (date_part('isodow'::text, shifts.local_day))::integer AS weekday,
    shifts.local_time AS "time",
    (substr((shifts.local_time)::text, 1, 2))::integer AS hour
   FROM public.shifts;
CREATE VIEW public.report_attempts AS
 SELECT a.id AS attempt,
    a.at,
    s.shift,
    s.name,
    s.role,
    s.location,
    s.starts_at,
    s.day,
    s.weekday,
    s."time",
    s.hour,
    a.person_id,
    ( SELECT people.email
           FROM public.people
          WHERE (people.id = a.person_id)) AS person,
    a.action,
    a.source,
    a.outcome,
    a.reason,
    a.claim,
    a.got_later
   FROM (public.shift_facts s
     JOIN public.attempt_facts a ON (((a.shift_id)::text = (s.shift)::text)));
CREATE TABLE public.seats (
    shift_id character varying NOT NULL,
    number integer NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    holder integer,
    held_for integer,
    held_until timestamp with time zone,
    cover_wanted boolean NOT NULL,
    CONSTRAINT hold_has_expiry CHECK (((held_for IS NULL) = (held_until IS NULL)))
);
CREATE VIEW public.report_contested AS
 SELECT s.shift,
    s.name,
    s.role,
    s.location,
    s.starts_at,
    s.day,
    s.weekday,
    s."time",
    s.hour,
    ( SELECT count(*) AS count
           FROM public.seats
          WHERE ((seats.shift_id)::text = (s.shift)::text)) AS seats,
    ( SELECT count(DISTINCT attempt_facts.person_id) AS count
           FROM public.attempt_facts
          WHERE (((attempt_facts.shift_id)::text = (s.shift)::text) AND (attempt_facts.claim = 1))) AS wanted,
    ( SELECT count(DISTINCT attempt_facts.person_id) AS count
           FROM public.attempt_facts
          WHERE (((attempt_facts.shift_id)::text = (s.shift)::text) AND ((attempt_facts.outcome)::text = 'confirmed'::text) AND (attempt_facts.claim = 1))) AS won,
    ( SELECT count(DISTINCT attempt_facts.person_id) AS count
           FROM public.attempt_facts
          WHERE (((attempt_facts.shift_id)::text = (s.shift)::text) AND ((attempt_facts.outcome)::text = 'taken'::text) AND (attempt_facts.claim = 1))) AS lost,
    ( SELECT count(DISTINCT attempt_facts.person_id) AS count
           FROM public.attempt_facts
          WHERE (((attempt_facts.shift_id)::text = (s.shift)::text) AND ((attempt_facts.outcome)::text = 'taken'::text) AND (attempt_facts.claim = 1) AND (attempt_facts.got_later = 0))) AS missed
   FROM public.shift_facts s
  WHERE (( SELECT 1
           FROM public.attempt_facts
          WHERE (((attempt_facts.shift_id)::text = (s.shift)::text) AND ((attempt_facts.outcome)::text = 'taken'::text) AND (attempt_facts.claim = 1))
         LIMIT 1) IS NOT NULL);
CREATE VIEW public.report_fill_rate AS
 SELECT counted.shift,
    counted.name,
    counted.role,
    counted.location,
    counted.starts_at,
    counted.day,
    counted.weekday,
    counted."time",
    counted.hour,
    counted.seats,
    counted.filled,
    (counted.seats - counted.filled) AS empty,
    (round(((1.0 * (counted.filled)::numeric) / (NULLIF(counted.seats, 0))::numeric), 3))::double precision AS fill_rate
   FROM ( SELECT s.shift,
            s.name,
            s.role,
            s.location,
            s.starts_at,
            s.day,
            s.weekday,
            s."time",
            s.hour,
            ( SELECT count(*) AS count
                   FROM public.seats
                  WHERE ((seats.shift_id)::text = (s.shift)::text)) AS seats,
            ( SELECT count(seats.holder) AS count
                   FROM public.seats
                  WHERE ((seats.shift_id)::text = (s.shift)::text)) AS filled
           FROM public.shift_facts s) counted
  WHERE (counted.seats > 0);
CREATE VIEW public.report_missed_out AS
 SELECT s.shift,
    s.name,
    s.role,
    s.location,
    s.starts_at,
    s.day,
    s.weekday,
    s."time",
    s.hour,
    a.person_id,
    ( SELECT people.email
           FROM public.people
          WHERE (people.id = a.person_id)) AS person,
    ( SELECT people.name
           FROM public.people
          WHERE (people.id = a.person_id)) AS person_name
   FROM (public.shift_facts s
     JOIN public.attempt_facts a ON (((a.shift_id)::text = (s.shift)::text)))
  WHERE (((a.outcome)::text = 'taken'::text) AND (a.got_later = 0) AND (a.claim = 1) AND (( SELECT 1
           FROM public.attempt_facts again
          WHERE (((again.shift_id)::text = (a.shift_id)::text) AND ((again.outcome)::text = 'taken'::text) AND (again.person_id = a.person_id) AND (again.id > a.id) AND (again.claim = 1))
         LIMIT 1) IS NULL));
CREATE VIEW public.report_time_to_answer AS
 SELECT m.id AS message,
    m.received_at,
    m.source,
    m.outcome,
    (round((date_part('epoch'::text, (m.decided_at - m.received_at)))::numeric, 3))::double precision AS seconds,
    COALESCE(( SELECT 1
           FROM public.questions q
          WHERE ((q.message_id = m.id) AND ((q.kind)::text = ANY ((ARRAY['review'::character varying, 'approval'::character varying])::text[])) AND (q.with_coordinator OR (((q.state)::text = 'answered'::text) AND (COALESCE(q.closed_by, 0) <> COALESCE(q.asker, '-1'::integer)))))
         LIMIT 1), 0) AS needed_human,
    ( SELECT s.role
           FROM (public.attempts a
             JOIN public.shifts s ON (((s.id)::text = (a.shift_id)::text)))
          WHERE (a.message_id = m.id)
          ORDER BY a.id
         LIMIT 1) AS role,
    ( SELECT s.location
           FROM (public.attempts a
             JOIN public.shifts s ON (((s.id)::text = (a.shift_id)::text)))
          WHERE (a.message_id = m.id)
          ORDER BY a.id
         LIMIT 1) AS location
   FROM public.inbox m
  WHERE ((m.outcome)::text <> 'ignored'::text);
CREATE TABLE public.sealed (
    id character varying NOT NULL,
    person_id integer,
    ciphertext bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.shiftlock_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.time_off (
    id integer NOT NULL,
    person_id integer NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.time_off_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.time_off_id_seq OWNED BY public.time_off.id;
CREATE TABLE public.waitlist (
    shift_id character varying NOT NULL,
    person_id integer NOT NULL,
    place integer
);
ALTER TABLE ONLY public.attempts ALTER COLUMN id SET DEFAULT nextval('public.attempts_id_seq'::regclass);
ALTER TABLE ONLY public.history ALTER COLUMN id SET DEFAULT nextval('public.history_id_seq'::regclass);
ALTER TABLE ONLY public.inbox ALTER COLUMN id SET DEFAULT nextval('public.inbox_id_seq'::regclass);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
ALTER TABLE ONLY public.time_off ALTER COLUMN id SET DEFAULT nextval('public.time_off_id_seq'::regclass);
INSERT INTO public.attempts VALUES (1, '2031-03-03 15:00:00.000004+00', 'take', 'SAT1', 3, 'confirmed', '', 1, 'cli');
INSERT INTO public.attempts VALUES (2, '2031-03-03 15:00:00.000007+00', 'take', 'SAT1', 4, 'taken', 'full', 2, 'cli');
INSERT INTO public.attempts VALUES (3, '2031-03-03 15:00:00.000013+00', 'swap', 'THU1', 2, 'pending', '', 4, 'cli');
INSERT INTO public.attempts VALUES (4, '2031-03-03 15:00:00.000046+00', 'take', 'TUE1', 3, 'confirmed', '', 7, 'cli');
INSERT INTO public.connector_state VALUES ('desk', 'feed 4e6e92dc1ee0969e4ad5c0e807507fe105c6299ab9e8f896a8c17d1bf8de67c9', '{"person": 1, "until": null}');
INSERT INTO public.connector_state VALUES ('hubspot', 'installation', '"efc8a2ee"');
INSERT INTO public.connector_state VALUES ('hubspot', 'lease', '"9b804a8b1d7d47229208266e98541d11"');
INSERT INTO public.connector_state VALUES ('hubspot', 'compared', '"2031-03-03T15:00:00.000027+00:00"');
INSERT INTO public.history VALUES (1, '2031-03-03 15:00:00.000002+00', 'added', 'TUE1', NULL, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (2, '2031-03-03 15:00:00.000002+00', 'added', 'THU1', NULL, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (3, '2031-03-03 15:00:00.000002+00', 'added', 'FRI1', NULL, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (4, '2031-03-03 15:00:00.000002+00', 'added', 'FRI2', NULL, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (5, '2031-03-03 15:00:00.000002+00', 'added', 'SAT1', NULL, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (6, '2031-03-03 15:00:00.000002+00', 'added', 'SAT2', NULL, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (7, '2031-03-03 15:00:00.000002+00', 'added', 'SAT3', NULL, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (8, '2031-03-03 15:00:00.000002+00', 'added', 'SUN1', NULL, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (9, '2031-03-03 15:00:00.000002+00', 'assigned', 'THU1', 1, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (10, '2031-03-03 15:00:00.000002+00', 'assigned', 'FRI1', 2, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (11, '2031-03-03 15:00:00.000004+00', 'assigned', 'SAT1', 3, 3, 1, 'cli', '');
INSERT INTO public.history VALUES (12, '2031-03-03 15:00:00.000046+00', 'assigned', 'TUE1', 3, 3, 7, 'cli', '');
INSERT INTO public.house VALUES (1, 5, 'America/Chicago', '{"weekly_hours": 40.0}', 'hubspot');
INSERT INTO public.hubspot_links VALUES ('SAT1', 1, '1005', false, false, NULL, '2031-03-03T15:00:00+00:00 c760e0e1', '{"shift_id":"SAT1","number":1,"record_id":"1005","due":false,"waiting_since":null,"stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T13:00:00.000Z'', ''end'': ''2031-03-08T19:00:00.000Z''}","value":"cleo@example.com [k8f155dda]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T13:00:00.000Z"],"end":["2031-03-08T19:00:00.000Z"],"holder":["cleo@example.com [k8f155dda]"],"seat":["efc8a2ee/SAT1/1"]},"seen":{"holder":["1930316400.000 3df9ab1a 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 20b07dd6 1"],"end":["1930316400.000 ca8795b7 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 c760e0e1","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT2', 1, '1006', false, false, NULL, '2031-03-03T15:00:00+00:00 74a82afe', '{"shift_id":"SAT2","number":1,"record_id":"1006","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k5c0e1289]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k5c0e1289]"],"seat":["efc8a2ee/SAT2/1"]},"seen":{"holder":["1930316400.000 126dbcc9 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 74a82afe","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('FRI1', 1, '1003', false, false, NULL, '2031-03-03T15:00:00+00:00 f78c70a6', '{"shift_id":"FRI1","number":1,"record_id":"1003","due":false,"waiting_since":null,"stands_for":"2 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T13:00:00.000Z'', ''end'': ''2031-03-07T19:00:00.000Z''}","value":"ben@example.com [k1e45066f]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T13:00:00.000Z"],"end":["2031-03-07T19:00:00.000Z"],"holder":["ben@example.com [k1e45066f]"],"seat":["efc8a2ee/FRI1/1"]},"seen":{"holder":["1930316400.000 dc34cc9b 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 7438be4b 1"],"end":["1930316400.000 9e0f562a 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 f78c70a6","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('FRI2', 1, '1004', false, false, NULL, '2031-03-03T15:00:00+00:00 a2371207', '{"shift_id":"FRI2","number":1,"record_id":"1004","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Close'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T21:00:00.000Z'', ''end'': ''2031-03-08T03:00:00.000Z''}","value":"(open) [k1d26bce0]","sent":{"name":["Close"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T21:00:00.000Z"],"end":["2031-03-08T03:00:00.000Z"],"holder":["(open) [k1d26bce0]"],"seat":["efc8a2ee/FRI2/1"]},"seen":{"holder":["1930316400.000 e16554da 1"],"name":["1930316400.000 d2c0aec0 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 25c94c1a 1"],"end":["1930316400.000 fd26a453 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 a2371207","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT2', 2, '1007', false, false, NULL, '2031-03-03T15:00:00+00:00 3d406b88', '{"shift_id":"SAT2","number":2,"record_id":"1007","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [kff5ea1af]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [kff5ea1af]"],"seat":["efc8a2ee/SAT2/2"]},"seen":{"holder":["1930316400.000 3782d438 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 3d406b88","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT2', 3, '1008', false, false, NULL, '2031-03-03T15:00:00+00:00 ed54b7de', '{"shift_id":"SAT2","number":3,"record_id":"1008","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k9d0d6ccf]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k9d0d6ccf]"],"seat":["efc8a2ee/SAT2/3"]},"seen":{"holder":["1930316400.000 a99ba17c 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 ed54b7de","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT3', 1, '1009', false, false, NULL, '2031-03-03T15:00:00+00:00 f3554657', '{"shift_id":"SAT3","number":1,"record_id":"1009","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Prep'', ''role'': ''cook'', ''location'': ''Riverside'', ''start'': ''2031-03-08T14:00:00.000Z'', ''end'': ''2031-03-08T22:00:00.000Z''}","value":"(open) [kc6b42c9f]","sent":{"name":["Prep"],"role":["cook"],"location":["Riverside"],"start":["2031-03-08T14:00:00.000Z"],"end":["2031-03-08T22:00:00.000Z"],"holder":["(open) [kc6b42c9f]"],"seat":["efc8a2ee/SAT3/1"]},"seen":{"holder":["1930316400.000 758b63e0 1"],"name":["1930316400.000 f5b3825e 1"],"role":["1930316400.000 7359c454 1"],"location":["1930316400.000 235fca30 1"],"start":["1930316400.000 54289459 1"],"end":["1930316400.000 6df5d77 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 f3554657","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SUN1', 1, '1010', false, false, NULL, '2031-03-03T15:00:00+00:00 605d6b00', '{"shift_id":"SUN1","number":1,"record_id":"1010","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-09T12:00:00.000Z'', ''end'': ''2031-03-09T18:00:00.000Z''}","value":"(open) [k1c5015ed]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-09T12:00:00.000Z"],"end":["2031-03-09T18:00:00.000Z"],"holder":["(open) [k1c5015ed]"],"seat":["efc8a2ee/SUN1/1"]},"seen":{"holder":["1930316400.000 b75cfd65 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 2eeea51 1"],"end":["1930316400.000 e8d90230 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 605d6b00","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('THU1', 1, '1002', false, false, NULL, '2031-03-03T15:00:00+00:00 e209b0e6', '{"shift_id":"THU1","number":1,"record_id":"1002","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-06T13:00:00.000Z'', ''end'': ''2031-03-06T19:00:00.000Z''}","value":"ana@example.com [k986d3882]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-06T13:00:00.000Z"],"end":["2031-03-06T19:00:00.000Z"],"holder":["ana@example.com [k986d3882]"],"seat":["efc8a2ee/THU1/1"]},"seen":{"holder":["1930316400.000 7c0578ce 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 cdc365a3 1"],"end":["1930316400.000 27f48dc2 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 e209b0e6","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('TUE1', 1, '1001', true, false, '2031-03-03 15:00:00.000046+00', '2031-03-03T15:00:00+00:00 c0e2133f', '{"shift_id":"TUE1","number":1,"record_id":"1001","due":true,"waiting_since":"2031-03-03T15:00:00.000046Z","stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-04T13:00:00.000Z'', ''end'': ''2031-03-04T19:00:00.000Z''}","value":null,"sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-04T13:00:00.000Z"],"end":["2031-03-04T19:00:00.000Z"],"holder":["(open) [ke24981a1]"],"seat":["efc8a2ee/TUE1/1"]},"seen":{"holder":["1930316400.000 c2a1b0d0 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 6545d432 1"],"end":["1930316400.000 8f723c53 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 c0e2133f","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_parcels VALUES (1, 7, '{"id":1,"made_at":"2031-03-03T15:00:00.000046Z","needs":"2031-03-03T15:00:00.000046Z","moves":[[3,"TUE1",true]],"shifts":["TUE1"],"notices":[["reply",3,"You''re on: Tuesday 4 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [TUE1].",7,null,null,false,null,"cli",false,[["TUE1",true]]]],"message_id":7,"outcome":"confirmed","told_to_wait":false}');
INSERT INTO public.inbox VALUES (1, 'direct:bae15958376e40d1896967798ceb0e6e', '2ace7cdb74bdba1d98619e0e7f75c13c07fa2c26b82def192c4aeba2d39f77ce', 'cli', 'cleo@example.com', 'Can I take SAT1? Merci, à bientôt 👋', '2031-03-03 15:00:00.000003+00', '2031-03-03 15:00:00.000003+00', NULL, NULL, NULL, 'confirmed', '[{"action": "take", "person": "cleo@example.com", "shift": "SAT1"}]', 'You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', '2031-03-03 15:00:00.000004+00');
INSERT INTO public.inbox VALUES (2, 'direct:174cd00cfe874b64b8e66cfc626906e8', '1013013df3e7673ec7377e2c80a94c0974b38a2fdac91eedf24cdf5e615d7098', 'cli', 'dev@example.com', 'take SAT1', '2031-03-03 15:00:00.000006+00', '2031-03-03 15:00:00.000006+00', NULL, NULL, NULL, 'taken', '[{"action": "take", "person": "dev@example.com", "shift": "SAT1"}]', 'Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.', '2031-03-03 15:00:00.000007+00');
INSERT INTO public.inbox VALUES (3, 'direct:4cc401353df8460bbd130238e071d3c7', 'd29b7c179eb7e869b5af0f0f1c9bff77d69adbd3e3827d90a3cc03ae41b3642f', 'cli', 'dev@example.com', 'waitlist', '2031-03-03 15:00:00.000009+00', '2031-03-03 15:00:00.000009+00', NULL, NULL, NULL, 'answered', '[]', 'You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', '2031-03-03 15:00:00.00001+00');
INSERT INTO public.inbox VALUES (4, 'direct:276a201400bf43e9a2fdafb3ff9b1d38', '6310edcebcbfa9099e9fab735f44126252c4a9f304025ec3703354be094df5c8', 'cli', 'ben@example.com', 'swap FRI1 for THU1', '2031-03-03 15:00:00.000012+00', '2031-03-03 15:00:00.000012+00', NULL, NULL, NULL, 'pending', '[{"action": "swap", "person": "ben@example.com", "shift": "FRI1", "for_shift": "THU1"}]', 'I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].', '2031-03-03 15:00:00.000013+00');
INSERT INTO public.inbox VALUES (5, 'direct:65df60e9aef145ce834bbe06ab909136', '3ca79e78210795a63280fb60f9df0ebe50efd8a0c626a198f71284f641b0aeb8', 'cli', 'emil@example.com', 'I''m sick today', '2031-03-03 15:00:00.000015+00', '2031-03-03 15:00:00.000015+00', NULL, NULL, NULL, 'review', '[]', 'I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.', '2031-03-03 15:00:00.000016+00');
INSERT INTO public.inbox VALUES (6, 'direct:2f9d48a1d62749b5ac6a62e5b23999c0', 'f47c9d2116ff033429f6cc0daf1e2a2fa9edfa61173a1e48372b15f203c312b1', 'cli', 'ana@example.com', 'about that thing; it''s 100% ''fine'' \ --', '2031-03-03 15:00:00.000018+00', '2031-03-03 15:00:00.000018+00', NULL, NULL, NULL, 'review', '[]', 'I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.', '2031-03-03 15:00:00.000019+00');
INSERT INTO public.inbox VALUES (7, 'direct:4f62fbf457194efaad03a737736c2ac4', 'c8310344912513c59e7a8639b34682c9eb3293e60c4a134624b9b9b07004bf56', 'cli', 'cleo@example.com', 'take TUE1', '2031-03-03 15:00:00.000045+00', '2031-03-03 15:00:00.000045+00', NULL, NULL, NULL, 'pending', '[{"action": "take", "person": "cleo@example.com", "shift": "TUE1"}]', NULL, '2031-03-03 15:00:00.000046+00');
INSERT INTO public.outbox VALUES (1, 'reply', 3, 'You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', 1, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000004+00', 'cli', 'person 3', NULL, false, '[["SAT1", true]]', 'sent', 0, '2031-03-03 15:00:00.000004+00', NULL, '2031-03-03 15:00:00.000005+00');
INSERT INTO public.outbox VALUES (2, 'reply', 4, 'Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.', 2, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000007+00', 'cli', 'person 4', NULL, true, NULL, 'sent', 0, '2031-03-03 15:00:00.000007+00', NULL, '2031-03-03 15:00:00.000008+00');
INSERT INTO public.outbox VALUES (3, 'reply', 4, 'You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', 3, NULL, NULL, false, NULL, '2031-03-03 15:00:00.00001+00', 'cli', 'person 4', NULL, false, NULL, 'sent', 0, '2031-03-03 15:00:00.00001+00', NULL, '2031-03-03 15:00:00.000011+00');
INSERT INTO public.outbox VALUES (4, 'question', 1, 'Ben Okoro would like to trade. You would give Thursday 6 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [THU1] and get Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].
Reply "yes" or "no" by Tuesday 4 March 2031, 09:00 CST.', 4, 1, NULL, false, NULL, '2031-03-03 15:00:00.000013+00', 'any', 'person 1', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000013+00', NULL, NULL);
INSERT INTO public.outbox VALUES (5, 'reply', 2, 'I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].', 4, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000013+00', 'cli', 'person 2', NULL, false, NULL, 'sent', 0, '2031-03-03 15:00:00.000013+00', NULL, '2031-03-03 15:00:00.000014+00');
INSERT INTO public.outbox VALUES (6, 'alert', NULL, 'Review 2, from Emil Weiss: I can''t find a shift that fits.', 5, 2, NULL, false, NULL, '2031-03-03 15:00:00.000016+00', 'any', 'coordinator', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000016+00', NULL, NULL);
INSERT INTO public.outbox VALUES (7, 'reply', 5, 'I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.', 5, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000016+00', 'cli', 'person 5', NULL, true, NULL, 'sent', 0, '2031-03-03 15:00:00.000016+00', NULL, '2031-03-03 15:00:00.000017+00');
INSERT INTO public.outbox VALUES (8, 'alert', NULL, 'Review 3, from Ana Silva: I''m not sure what you are asking for.', 6, 3, NULL, false, NULL, '2031-03-03 15:00:00.000019+00', 'any', 'coordinator', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000019+00', NULL, NULL);
INSERT INTO public.outbox VALUES (9, 'reply', 1, 'I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.', 6, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000019+00', 'cli', 'person 1', NULL, true, NULL, 'sent', 0, '2031-03-03 15:00:00.000019+00', NULL, '2031-03-03 15:00:00.00002+00');
INSERT INTO public.outbox VALUES (10, 'notice', 1, 'Time off is recorded: Tuesday 1 April 2031 to Wednesday 2 April 2031.', NULL, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000021+00', 'any', 'person 1', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000021+00', NULL, NULL);
INSERT INTO public.people VALUES (1, 'ana@example.com', 'Ana Silva', 'U0ANA', '["barista"]', '[]', false, true, '[]');
INSERT INTO public.people VALUES (2, 'ben@example.com', 'Ben Okoro', 'U0BEN', '["barista"]', '["Benny"]', false, true, '[]');
INSERT INTO public.people VALUES (3, 'cleo@example.com', 'Cleo Novak', 'U0CLEO', '["barista"]', '[]', false, true, '[]');
INSERT INTO public.people VALUES (4, 'dev@example.com', 'Dev Patel', 'U0DEV', '["barista", "cook"]', '[]', false, true, '[]');
INSERT INTO public.people VALUES (5, 'emil@example.com', 'Emil Weiss', 'U0EMIL', '["cook"]', '[]', false, true, '[]');
INSERT INTO public.people VALUES (6, 'mia@example.com', 'Mia Torres', 'U0MIA', '["barista"]', '[]', true, true, '[]');
INSERT INTO public.questions VALUES (1, 'consent', 2, 1, 4, '[{"actions": [{"verb": "swap", "person": 2, "shift": "FRI1", "for_shift": "THU1", "colleague": 1, "anyone": false, "agreed": false, "relieves": null}], "asker": 2, "approved": false, "override": false}]', '35259711aa2a09d5', '', '2031-03-03 15:00:00.000012+00', '2031-03-04 15:00:00.000013+00', '2031-03-04 15:00:00.000013+00', '[]', false, false, 'open', NULL, NULL);
INSERT INTO public.questions VALUES (2, 'review', 5, NULL, 5, '[]', 'e3b0c44298fc1c14', 'no_shift', '2031-03-03 15:00:00.000015+00', '2031-03-03 17:00:00.000016+00', '2031-03-10 15:00:00.000016+00', '[]', false, true, 'open', NULL, NULL);
INSERT INTO public.questions VALUES (3, 'review', 1, NULL, 6, '[]', 'e3b0c44298fc1c14', 'not_understood', '2031-03-03 15:00:00.000018+00', '2031-03-03 17:00:00.000019+00', '2031-03-10 15:00:00.000019+00', '[]', false, true, 'open', NULL, NULL);
INSERT INTO public.sealed VALUES ('2b40d4b51519014918d3c7f71c58a85d', 1, '\x4ba0f57c70900dcbad61d7cd91bbf5ec09ee5f8596d87c0586cb58a42bc7ea379d3b1fd15a1a9bf039163f26dd58efc98560145296eef6dfe8fff4c0746a0b9158c6758f5c671c8b8c56e479aefd6062ba5527b4b21a9946075460be6c877b0a64734a612c7d494ab1b1891e93d3df9876dbcd9c4b24a9fecbde9f60b7eafc54259da6798f6a1c61840d02bd8fdcd717212f8be7e1f9148fde3dcb4785157c873c0e3babb8094d653955d7d569cfe68689bb201313c55e942c50492288956d5f1495b53377df35238bae64775b6f13c0505303962de43bb54fe0df079abf63eb52cbffd3d1dbda3c993b75c26b396e9146744277c722f55a8960673b033063df1ec2d16c3a2ad61f070f5ac257b69a27e0486308e516236c5be13e81378ba02c4f8b4ed23fc72ad68493cb3f3e3bcab7b917819279289f0befc6431662fb1bc469871e229b3dad134f07ad9abc92ab5cc8e0f9f99def503dffa21f920d6dcbd138285b92a3517054daee76216dce7f6f032a4feb3f198a3d9834b10e0226c89f8e903080ec618d3e0074d17524b766e26605b8c64a5363f6ebb186984b4a5a7a24e50cd1b2aab68c44b41d8912c0b3901be4ebad43b3f044c58ebdce7ce056eb635146965d53cac225c9888fc17f12ebbe134496d9855772c51228c8261cdfbbf6cacacf4126ec6294b3f65a2d9dd5f97a7d04f0ea5d4592ce424bd61644bbd887f0adc3c27ffffca6db2422d846da39c5ba3458b98abb2fd71739854a78d0ccd91f9ebd6b3eb995e1d5b8234e2012bb8a670cc0ad4a15251e02135e15ad0052f52bd1c15a15665976ae6932b1f5790f5b6d1840f4c7ec002da734a8a7da15cc96f126119d1095e22f1b511ce30f0809c7cd4de0eab616fb7c3e21d7426ff55e85e96be8243976e6ae6ee9bf6c6bbd2b0d465386936d013c4694b05032f58a0c0cc0380abfe21323bf62eab9c82f6fbc6a5e449a7704045efe7818383388b76792e0098423ba5da71b75377ff8b20a2d3f533b875d97c821f90c7ce1b417022d82be1472bf53e241318029240d5c18155d1d183f5ae4a530a78f7480facae7d76ca857a4ae3538080cd5308c3ee1db3f148520fae6b19ded1e3e7681ee08ae765f17d357280166d2766376906c74e015d40da9e56520f8e5941135c64262e30989bd338481c040320c94074eac7140298e75ca14fcd0d16bb969f348b338cbfd24598a28b4854b1d94b4430b3170b5adb479314f18377826ba605e3aeccf83cc70332335e75c587d7e3ca96bc6657cda2461042d25d75bb3d49f6464c2efc7bfc4062bbf34a72599814fdc2efbb4dd5fb4dce470ac1681821c9dd7d92ee20d0c1539ad1ad9e8062c90d5b56c1f8acc63af5e99d0e7bf15adfaea73a0e03b7cbe1fd8536430b77692c5ac2182a786904641178bd665191c1310bf1a66530dd3d8d478ab73b799bcfe553ca7abc121e8ca06456a329339eb6edb94cb4009fedb3023b0f17788095eeae5b78ccd14d94d2ac77252f4309e61de85af87eba5ba01379a0888769ca6380a183966b49a0e2200c0d74b5e102e4d6c00338a59f159e9a89cd35193a21cafa11354574b1ffb09539fc4c380d6edf27e5e42b4ad936748fad578dd340c900d6c10c050b727b934b85ea7d404e382506fd457629eb9feb78e43df3c62cb431cd8fdbfd47071ed0491ebb9a630b309ff4d2fc0eb5a9f05a82844002ae881dcf8c3e97c8e73a9f7bf14893f849d9a810b930d9bc9c614ea0759e66ccf48a220bc776e8ef9b4b4eaa08aa759eaea2e672f7a68f57829641762a9120e9c32ebe5a8e83a3c32add737e8dbaa8bf2ae94d549da02951f92a16dce855c91778a0af23a0320b7f58f652371cd20c6d12c79d99e72e8ac81c5563d871bc9c74b8fa563ef3246c8f27ef6d32105bcfd9e62007315821183b519b933ae3b4fe5e080ae01c6279200bc5b9bb67f893f199865b7789d670d4e9eeba651152497cac6647b1b22a6c2a303a03c51618e27be8b5be9914d6407d32ce2ae49f6850439db94facce415ebf5feefe25bfec5e77da70b4a10ee75b70779fbbbde57886a4da1274eaf77639ccb7bcd9f006978282242474f5fd05fcca695fe51136b70fa466c006e06a94cf13cfdef8c8d1632603f5df71a5b5c69fd1e97a1fd5c63a27579a5317ec5f04dde359e82181a130340952a8137b3db0922c06b1ff3690ed9ea87acf931bc5fa3226b15aca6beef3651c17346eaf0bd3e4ae03d88005cabb672d2fefa0a32eebc8ac654220a7436f4a837cfe5cda42cc75ee10a3afab7e10112c93cdbb36993fa89b1496817db5ba3a8938b1b21ba258e527bde6a2b2dbd30eaad024f9fef296c99d302553c65f1700669fd8898f6353181b8296fce4657f71d65798140826acb28b3be312aee82ab553e86058ca484e07c9097b3daa1897ee4d916f2981e762330d9c05da6c8392330fe7c09e06e445ee1228fd93d0e692e7f48cba627ada7c57971b2d23326e792569638286b572277d69ad0d01469582c5589d02c30fa3cce5cfbc7ecc3aa31baf452d4579f3d187a9874598e2a0a5904c208cafc9e36b814d656d7f7c75a9f934f3308e9c5eb6a6f3ef13abe3f8ed0223af828ec211688bedcb7ac31d558b8d6fe3c1c0497a00bacb6a8eaa143005c6fb3068957f41c171bcc17f74e2f46c1e42fe5d0d514b437dc60d3720e03670fb5f728d4779199001f0e2d1e00c96e6a9ec456e500b8068c0ef68e361f3376015b13979fb37de4bc975b7d578e81e919db4833a3e8a68d1eb2534214a46b1403e19dfe6c03fa38f814cb82ab117bce67873354c91e9eac1b16d8f526f37ffc04a4efa1b234f0d95984e085b9479faae31d8d2adeb678b38e2a4f0f54b1f1153a5abb36a98082385efe5f8322bc23311b6c739478626511662a788791d5', '2031-03-10 15:00:00.000024+00');
INSERT INTO public.seats VALUES ('THU1', 1, '2031-03-06 13:00:00+00', '2031-03-06 19:00:00+00', 1, NULL, NULL, false);
INSERT INTO public.seats VALUES ('FRI1', 1, '2031-03-07 13:00:00+00', '2031-03-07 19:00:00+00', 2, NULL, NULL, false);
INSERT INTO public.seats VALUES ('FRI2', 1, '2031-03-07 21:00:00+00', '2031-03-08 03:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT2', 1, '2031-03-08 17:00:00+00', '2031-03-08 23:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT2', 2, '2031-03-08 17:00:00+00', '2031-03-08 23:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT2', 3, '2031-03-08 17:00:00+00', '2031-03-08 23:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT3', 1, '2031-03-08 14:00:00+00', '2031-03-08 22:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SUN1', 1, '2031-03-09 12:00:00+00', '2031-03-09 18:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT1', 1, '2031-03-08 13:00:00+00', '2031-03-08 19:00:00+00', 3, NULL, NULL, false);
INSERT INTO public.seats VALUES ('TUE1', 1, '2031-03-04 13:00:00+00', '2031-03-04 19:00:00+00', 3, NULL, NULL, false);
INSERT INTO public.shiftlock_version VALUES ('0003');
INSERT INTO public.shifts VALUES ('TUE1', 'tue1', 'Open', 'barista', 'Elm Street', '2031-03-04 13:00:00+00', '2031-03-04 19:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-04 13:00:00+00:00", "2031-03-04 19:00:00+00:00"], 1, []]', '2031-03-04', '07:00');
INSERT INTO public.shifts VALUES ('THU1', 'thu1', 'Open', 'barista', 'Elm Street', '2031-03-06 13:00:00+00', '2031-03-06 19:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-06 13:00:00+00:00", "2031-03-06 19:00:00+00:00"], 1, [1]]', '2031-03-06', '07:00');
INSERT INTO public.shifts VALUES ('FRI1', 'fri1', 'Open', 'barista', 'Elm Street', '2031-03-07 13:00:00+00', '2031-03-07 19:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-07 13:00:00+00:00", "2031-03-07 19:00:00+00:00"], 1, [2]]', '2031-03-07', '07:00');
INSERT INTO public.shifts VALUES ('FRI2', 'fri2', 'Close', 'barista', 'Elm Street', '2031-03-07 21:00:00+00', '2031-03-08 03:00:00+00', '[["Close", "barista", "Elm Street", "2031-03-07 21:00:00+00:00", "2031-03-08 03:00:00+00:00"], 1, []]', '2031-03-07', '15:00');
INSERT INTO public.shifts VALUES ('SAT1', 'sat1', 'Open', 'barista', 'Elm Street', '2031-03-08 13:00:00+00', '2031-03-08 19:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-08 13:00:00+00:00", "2031-03-08 19:00:00+00:00"], 1, []]', '2031-03-08', '07:00');
INSERT INTO public.shifts VALUES ('SAT2', 'sat2', 'Mid', 'barista', 'Elm Street', '2031-03-08 17:00:00+00', '2031-03-08 23:00:00+00', '[["Mid", "barista", "Elm Street", "2031-03-08 17:00:00+00:00", "2031-03-08 23:00:00+00:00"], 3, []]', '2031-03-08', '11:00');
INSERT INTO public.shifts VALUES ('SAT3', 'sat3', 'Prep', 'cook', 'Riverside', '2031-03-08 14:00:00+00', '2031-03-08 22:00:00+00', '[["Prep", "cook", "Riverside", "2031-03-08 14:00:00+00:00", "2031-03-08 22:00:00+00:00"], 1, []]', '2031-03-08', '08:00');
INSERT INTO public.shifts VALUES ('SUN1', 'sun1', 'Open', 'barista', 'Elm Street', '2031-03-09 12:00:00+00', '2031-03-09 18:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-09 12:00:00+00:00", "2031-03-09 18:00:00+00:00"], 1, []]', '2031-03-09', '07:00');
INSERT INTO public.time_off VALUES (1, 1, '2031-04-01 05:00:00+00', '2031-04-02 05:00:00+00');
INSERT INTO public.time_off VALUES (2, 1, '2031-04-02 05:00:00+00', '2031-04-03 05:00:00+00');
INSERT INTO public.waitlist VALUES ('SAT1', 4, 2);
SELECT pg_catalog.setval('public.attempts_id_seq', 4, true);
SELECT pg_catalog.setval('public.history_id_seq', 12, true);
SELECT pg_catalog.setval('public.inbox_id_seq', 7, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 10, true);
SELECT pg_catalog.setval('public.time_off_id_seq', 2, true);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.connector_state
    ADD CONSTRAINT connector_state_pkey PRIMARY KEY (connector, key);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.house
    ADD CONSTRAINT house_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.hubspot_links
    ADD CONSTRAINT hubspot_links_pkey PRIMARY KEY (shift_id, number);
ALTER TABLE ONLY public.hubspot_parcels
    ADD CONSTRAINT hubspot_parcels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_key_key UNIQUE (key);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT one_place_at_a_time EXCLUDE USING gist (holder WITH =, tstzrange(starts_at, ends_at) WITH &&) WHERE ((holder IS NOT NULL));
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_key_key UNIQUE (key);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_email_key UNIQUE (email);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sealed
    ADD CONSTRAINT sealed_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (shift_id, number);
ALTER TABLE ONLY public.shifts
    ADD CONSTRAINT shift_times UNIQUE (id, starts_at, ends_at);
ALTER TABLE ONLY public.shiftlock_version
    ADD CONSTRAINT shiftlock_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.shifts
    ADD CONSTRAINT shifts_folded_id_key UNIQUE (folded_id);
ALTER TABLE ONLY public.shifts
    ADD CONSTRAINT shifts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.time_off
    ADD CONSTRAINT time_off_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.waitlist
    ADD CONSTRAINT waitlist_pkey PRIMARY KEY (shift_id, person_id);
CREATE INDEX attempts_by_person ON public.attempts USING btree (person_id, at);
CREATE INDEX attempts_by_shift ON public.attempts USING btree (shift_id, outcome, person_id, action, message_id, at, id);
CREATE INDEX history_by_actor ON public.history USING btree (actor_id, at);
CREATE INDEX history_by_person ON public.history USING btree (person_id, at);
CREATE INDEX history_seated ON public.history USING btree (shift_id, person_id, at, message_id) WHERE ((kind)::text = 'assigned'::text);
CREATE INDEX inbox_model_calls ON public.inbox USING btree (sender, reading_until) WHERE (reading_until IS NOT NULL);
CREATE INDEX inbox_undecided ON public.inbox USING btree (id) WHERE (outcome IS NULL);
CREATE INDEX inbox_with_text ON public.inbox USING btree (received_at) WHERE ((text)::text <> ''::text);
CREATE INDEX ix_attempts_message_id ON public.attempts USING btree (message_id);
CREATE INDEX ix_history_shift_id ON public.history USING btree (shift_id);
CREATE INDEX ix_hubspot_links_due ON public.hubspot_links USING btree (due);
CREATE INDEX ix_hubspot_links_record_id ON public.hubspot_links USING btree (record_id);
CREATE INDEX ix_hubspot_links_troubled ON public.hubspot_links USING btree (troubled);
CREATE INDEX ix_hubspot_links_waiting_since ON public.hubspot_links USING btree (waiting_since);
CREATE INDEX ix_inbox_received_at ON public.inbox USING btree (received_at);
CREATE INDEX ix_outbox_message_id ON public.outbox USING btree (message_id);
CREATE INDEX ix_questions_asked ON public.questions USING btree (asked);
CREATE INDEX ix_questions_asker ON public.questions USING btree (asker);
CREATE INDEX ix_sealed_expires_at ON public.sealed USING btree (expires_at);
CREATE INDEX ix_sealed_person_id ON public.sealed USING btree (person_id);
CREATE INDEX ix_shifts_local_day ON public.shifts USING btree (local_day);
CREATE INDEX ix_shifts_starts_at ON public.shifts USING btree (starts_at);
CREATE INDEX ix_time_off_person_id ON public.time_off USING btree (person_id);
CREATE INDEX outbox_authors ON public.outbox USING btree (message_id, person_id) WHERE ((kind)::text = 'reply'::text);
CREATE INDEX outbox_by_person ON public.outbox USING btree (person_id, id);
CREATE INDEX outbox_failed ON public.outbox USING btree (id) WHERE ((state)::text = 'failed'::text);
CREATE INDEX outbox_queues ON public.outbox USING btree (recipient, id) WHERE (finished_at IS NULL);
CREATE INDEX outbox_waiting ON public.outbox USING btree (route, id) WHERE (finished_at IS NULL);
CREATE INDEX questions_answered ON public.questions USING btree (closed_at) WHERE ((state)::text = 'answered'::text);
CREATE INDEX questions_due ON public.questions USING btree (due_at) WHERE (closed_at IS NULL);
CREATE INDEX questions_for_humans ON public.questions USING btree (message_id) WHERE ((kind)::text = ANY ((ARRAY['review'::character varying, 'approval'::character varying])::text[]));
CREATE INDEX seats_by_holder ON public.seats USING btree (holder, ends_at);
CREATE INDEX shift_words ON public.shifts USING btree (name, role, location);
CREATE TRIGGER taken_seat_is_not_deleted BEFORE DELETE ON public.seats FOR EACH ROW WHEN ((old.holder IS NOT NULL)) EXECUTE FUNCTION public.refuse_taken_seat();
CREATE TRIGGER taken_seat_is_not_overwritten BEFORE UPDATE ON public.seats FOR EACH ROW WHEN (((old.holder IS NOT NULL) AND ((new.holder <> old.holder) OR ((new.shift_id)::text <> (old.shift_id)::text)))) EXECUTE FUNCTION public.refuse_taken_seat();
CREATE TRIGGER taken_seat_is_not_truncated BEFORE TRUNCATE ON public.seats FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_taken_seat();
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seat_follows_shift FOREIGN KEY (shift_id, starts_at, ends_at) REFERENCES public.shifts(id, starts_at, ends_at) ON UPDATE CASCADE;
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_held_for_fkey FOREIGN KEY (held_for) REFERENCES public.people(id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_holder_fkey FOREIGN KEY (holder) REFERENCES public.people(id);
ALTER TABLE ONLY public.time_off
    ADD CONSTRAINT time_off_person_id_fkey FOREIGN KEY (person_id) REFERENCES public.people(id);
ALTER TABLE ONLY public.waitlist
    ADD CONSTRAINT waitlist_person_id_fkey FOREIGN KEY (person_id) REFERENCES public.people(id);
ALTER TABLE ONLY public.waitlist
    ADD CONSTRAINT waitlist_shift_id_fkey FOREIGN KEY (shift_id) REFERENCES public.shifts(id);
