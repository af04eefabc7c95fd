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
    finished_at timestamp with time zone,
    payment_url character varying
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
CREATE TABLE public.checkouts (
    key character varying NOT NULL,
    shift_id character varying NOT NULL,
    person_id integer NOT NULL,
    deal json NOT NULL,
    amount integer NOT NULL,
    currency character varying NOT NULL,
    terms character varying NOT NULL,
    state character varying NOT NULL,
    provider character varying NOT NULL,
    page_id character varying NOT NULL,
    url character varying NOT NULL,
    route character varying NOT NULL,
    reply character varying NOT NULL,
    made_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    used boolean NOT NULL,
    due_at timestamp with time zone,
    parameters json,
    message_id integer
);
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
    edition bigint DEFAULT '0'::bigint NOT NULL,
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
    decided_at timestamp with time zone,
    payment_url character varying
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
CREATE TABLE public.payment_events (
    id character varying NOT NULL,
    news character varying NOT NULL,
    checkout_key character varying,
    charge character varying,
    received_at timestamp with time zone NOT NULL,
    applied_at timestamp with time zone
);
CREATE TABLE public.payments (
    id character varying NOT NULL,
    checkout_key character varying NOT NULL,
    payer integer NOT NULL,
    shift_id character varying NOT NULL,
    holder integer NOT NULL,
    state character varying NOT NULL,
    amount integer NOT NULL,
    currency character varying NOT NULL,
    provider character varying NOT NULL,
    reason character varying NOT NULL,
    refund_key character varying NOT NULL,
    refund_id character varying NOT NULL,
    refund_state character varying NOT NULL,
    paid_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone
);
CREATE TABLE public.people (
    id integer NOT NULL,
    email character varying NOT NULL,
    name character varying NOT NULL,
    slack_id character varying NOT NULL,
    roles json NOT NULL,
    aliases json NOT NULL,
    manager boolean NOT NULL,
    active boolean NOT NULL,
    addresses json NOT NULL,
    buyer boolean DEFAULT false NOT NULL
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
    price integer,
    currency character varying,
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
  WHERE (((a.outcome)::text = 'taken'::text) AND
        CASE
            WHEN ((a.got_later = 0) AND (a.claim = 1)) THEN (( SELECT 1
               FROM public.attempt_facts again
              WHERE (((again.shift_id)::text = (s.shift)::text) AND ((again.outcome)::text = 'taken'::text) AND (again.person_id = a.person_id) AND (again.id > a.id) AND (again.claim = 1))
             LIMIT 1) IS NULL)
            ELSE NULL::boolean
        END);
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
INSERT INTO public.attempts VALUES (1, '2031-03-03 15:00:00.000005+00', 'take', 'YOGA', 1, 'pending', '', 1, 'cli');
INSERT INTO public.attempts VALUES (2, '2031-03-03 15:00:00.000018+00', 'take', 'YOGA', 1, 'confirmed', '', NULL, 'payment');
INSERT INTO public.attempts VALUES (3, '2031-03-03 15:00:00.000025+00', 'take', 'SAT1', 3, 'confirmed', '', 2, 'cli');
INSERT INTO public.attempts VALUES (4, '2031-03-03 15:00:00.000028+00', 'take', 'SAT1', 4, 'taken', 'full', 3, 'cli');
INSERT INTO public.attempts VALUES (5, '2031-03-03 15:00:00.000034+00', 'swap', 'THU1', 2, 'pending', '', 5, 'cli');
INSERT INTO public.attempts VALUES (6, '2031-03-03 15:00:00.000068+00', 'take', 'TUE1', 3, 'confirmed', '', 8, 'cli');
INSERT INTO public.checkouts VALUES ('shiftlock-57f0420ca4a356d1921f61b3', 'YOGA', 1, '{"actions": [{"verb": "take", "person": 1, "shift": "YOGA", "for_shift": null, "colleague": null, "anyone": false, "agreed": false, "relieves": null}], "asker": 1, "approved": false, "override": false, "paid": false}', 1250, 'USD', 'ba0ca167dcd5746a', 'closed', 'stripe', 'cs_test_80c5e2f25331ec', 'https://pay.example/cs_test_80c5e2f25331ec', 'cli', '', '2031-03-03 15:00:00.000005+00', '2031-03-03 15:35:00.000005+00', true, '2031-03-03 15:05:00.000018+00', '{"mode": "payment", "client_reference_id": "shiftlock-57f0420ca4a356d1921f61b3", "payment_intent_data": {"metadata": {"shiftlock_key": "shiftlock-57f0420ca4a356d1921f61b3"}}, "line_items": [{"quantity": 1, "price_data": {"currency": "usd", "unit_amount": 1250, "product_data": {"name": "Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga [YOGA]"}}}], "expires_at": 1930318500, "success_url": "https://shop.example/thanks", "allowed_payment_method_types": ["card"], "adaptive_pricing": {"enabled": false}, "managed_payments": {"enabled": false}}', NULL);
INSERT INTO public.connector_state VALUES ('desk', 'feed 8bbb337f493ecac67833ac8669874ea86b3ff25b253fba41e0c60e038cb2727f', '{"person": 1, "until": null}');
INSERT INTO public.connector_state VALUES ('hubspot', 'installation', '"250d0d0f"');
INSERT INTO public.connector_state VALUES ('hubspot', 'lease', '"b04f3a45d34f4ed9ac7b32f5369785aa"');
INSERT INTO public.connector_state VALUES ('hubspot', 'compared', '"2031-03-03T15:00:00.000048+00:00"');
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
INSERT INTO public.history VALUES (11, '2031-03-03 15:00:00.000003+00', 'added', 'YOGA', NULL, NULL, NULL, 'import', '');
INSERT INTO public.history VALUES (12, '2031-03-03 15:00:00.000018+00', 'assigned', 'YOGA', 1, NULL, NULL, 'payment', 'paid 12.50 USD');
INSERT INTO public.history VALUES (13, '2031-03-03 15:00:00.000025+00', 'assigned', 'SAT1', 3, 3, 2, 'cli', '');
INSERT INTO public.history VALUES (14, '2031-03-03 15:00:00.000068+00', 'assigned', 'TUE1', 3, 3, 8, 'cli', '');
INSERT INTO public.house VALUES (1, 6, 'America/Chicago', '{"weekly_hours": 40.0}', 'hubspot', 6);
INSERT INTO public.hubspot_links VALUES ('SAT1', 1, '1005', false, false, NULL, '2031-03-03T15:00:00+00:00 3bb70501', '{"shift_id":"SAT1","number":1,"record_id":"1005","due":false,"waiting_since":null,"stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T13:00:00.000Z'', ''end'': ''2031-03-08T19:00:00.000Z''}","value":"cleo@example.com [k0c3847b5]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T13:00:00.000Z"],"end":["2031-03-08T19:00:00.000Z"],"holder":["cleo@example.com [k0c3847b5]"],"seat":["250d0d0f/SAT1/1"]},"seen":{"holder":["1930316400.000 db42688f 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 20b07dd6 1"],"end":["1930316400.000 ca8795b7 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 3bb70501","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('YOGA', 1, '1011', false, false, NULL, '2031-03-03T15:00:00+00:00 5800a874', '{"shift_id":"YOGA","number":1,"record_id":"1011","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Yoga'', ''role'': '''', ''location'': '''', ''start'': ''2031-03-10T23:00:00.000Z'', ''end'': ''2031-03-11T00:00:00.000Z''}","value":"ana@example.com [kbd1588aa]","sent":{"name":["Yoga"],"start":["2031-03-10T23:00:00.000Z"],"end":["2031-03-11T00:00:00.000Z"],"holder":["ana@example.com [kbd1588aa]"],"seat":["250d0d0f/YOGA/1"]},"seen":{"holder":["1930316400.000 9d58e89 1"],"name":["1930316400.000 c4c3bf87 1"],"role":[],"location":[],"start":["1930316400.000 fc9b4c0e 1"],"end":["1930316400.000 52a2f05d 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 5800a874","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('FRI1', 1, '1003', false, false, NULL, '2031-03-03T15:00:00+00:00 8dca08f6', '{"shift_id":"FRI1","number":1,"record_id":"1003","due":false,"waiting_since":null,"stands_for":"2 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T13:00:00.000Z'', ''end'': ''2031-03-07T19:00:00.000Z''}","value":"ben@example.com [k9870923e]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T13:00:00.000Z"],"end":["2031-03-07T19:00:00.000Z"],"holder":["ben@example.com [k9870923e]"],"seat":["250d0d0f/FRI1/1"]},"seen":{"holder":["1930316400.000 677e67b4 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 7438be4b 1"],"end":["1930316400.000 9e0f562a 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 8dca08f6","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('FRI2', 1, '1004', false, false, NULL, '2031-03-03T15:00:00+00:00 c932f905', '{"shift_id":"FRI2","number":1,"record_id":"1004","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Close'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T21:00:00.000Z'', ''end'': ''2031-03-08T03:00:00.000Z''}","value":"(open) [k5780c714]","sent":{"name":["Close"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T21:00:00.000Z"],"end":["2031-03-08T03:00:00.000Z"],"holder":["(open) [k5780c714]"],"seat":["250d0d0f/FRI2/1"]},"seen":{"holder":["1930316400.000 63dfbf8d 1"],"name":["1930316400.000 d2c0aec0 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 25c94c1a 1"],"end":["1930316400.000 fd26a453 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 c932f905","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT2', 1, '1006', false, false, NULL, '2031-03-03T15:00:00+00:00 c108584', '{"shift_id":"SAT2","number":1,"record_id":"1006","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k7e8e9fe2]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k7e8e9fe2]"],"seat":["250d0d0f/SAT2/1"]},"seen":{"holder":["1930316400.000 3a9464b3 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 c108584","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT2', 2, '1007', false, false, NULL, '2031-03-03T15:00:00+00:00 fbd69628', '{"shift_id":"SAT2","number":2,"record_id":"1007","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k0ea178e8]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k0ea178e8]"],"seat":["250d0d0f/SAT2/2"]},"seen":{"holder":["1930316400.000 11aac185 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 fbd69628","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT2', 3, '1008', false, false, NULL, '2031-03-03T15:00:00+00:00 5739d945', '{"shift_id":"SAT2","number":3,"record_id":"1008","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [kfeb3f1b3]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [kfeb3f1b3]"],"seat":["250d0d0f/SAT2/3"]},"seen":{"holder":["1930316400.000 f2022450 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 5739d945","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT3', 1, '1009', false, false, NULL, '2031-03-03T15:00:00+00:00 a7ed4cd3', '{"shift_id":"SAT3","number":1,"record_id":"1009","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Prep'', ''role'': ''cook'', ''location'': ''Riverside'', ''start'': ''2031-03-08T14:00:00.000Z'', ''end'': ''2031-03-08T22:00:00.000Z''}","value":"(open) [ka279148d]","sent":{"name":["Prep"],"role":["cook"],"location":["Riverside"],"start":["2031-03-08T14:00:00.000Z"],"end":["2031-03-08T22:00:00.000Z"],"holder":["(open) [ka279148d]"],"seat":["250d0d0f/SAT3/1"]},"seen":{"holder":["1930316400.000 30cad52c 1"],"name":["1930316400.000 f5b3825e 1"],"role":["1930316400.000 7359c454 1"],"location":["1930316400.000 235fca30 1"],"start":["1930316400.000 54289459 1"],"end":["1930316400.000 6df5d77 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 a7ed4cd3","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SUN1', 1, '1010', false, false, NULL, '2031-03-03T15:00:00+00:00 7687cae3', '{"shift_id":"SUN1","number":1,"record_id":"1010","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-09T12:00:00.000Z'', ''end'': ''2031-03-09T18:00:00.000Z''}","value":"(open) [kabc35dc0]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-09T12:00:00.000Z"],"end":["2031-03-09T18:00:00.000Z"],"holder":["(open) [kabc35dc0]"],"seat":["250d0d0f/SUN1/1"]},"seen":{"holder":["1930316400.000 935e384b 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 2eeea51 1"],"end":["1930316400.000 e8d90230 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 7687cae3","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('THU1', 1, '1002', false, false, NULL, '2031-03-03T15:00:00+00:00 c950c70b', '{"shift_id":"THU1","number":1,"record_id":"1002","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-06T13:00:00.000Z'', ''end'': ''2031-03-06T19:00:00.000Z''}","value":"ana@example.com [k7b17e7c7]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-06T13:00:00.000Z"],"end":["2031-03-06T19:00:00.000Z"],"holder":["ana@example.com [k7b17e7c7]"],"seat":["250d0d0f/THU1/1"]},"seen":{"holder":["1930316400.000 cd3217ac 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 cdc365a3 1"],"end":["1930316400.000 27f48dc2 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 c950c70b","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('TUE1', 1, '1001', true, false, '2031-03-03 15:00:00.000068+00', '2031-03-03T15:00:00+00:00 850d5032', '{"shift_id":"TUE1","number":1,"record_id":"1001","due":true,"waiting_since":"2031-03-03T15:00:00.000068Z","stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-04T13:00:00.000Z'', ''end'': ''2031-03-04T19:00:00.000Z''}","value":null,"sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-04T13:00:00.000Z"],"end":["2031-03-04T19:00:00.000Z"],"holder":["(open) [k25f38e9d]"],"seat":["250d0d0f/TUE1/1"]},"seen":{"holder":["1930316400.000 2a8a0062 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 6545d432 1"],"end":["1930316400.000 8f723c53 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 850d5032","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_parcels VALUES (1, 8, '{"id":1,"made_at":"2031-03-03T15:00:00.000068Z","needs":"2031-03-03T15:00:00.000068Z","moves":[[3,"TUE1",true]],"shifts":["TUE1"],"notices":[["reply",3,"You''re on: Tuesday 4 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [TUE1].",8,null,null,false,null,"cli",false,[["TUE1",true]],null]],"message_id":8,"outcome":"confirmed","told_to_wait":false}');
INSERT INTO public.inbox VALUES (1, 'direct:a47943994dd2489c8bffbfdf8ce4c52a', '99a31b2cc32381f9c8cc364cda51f12b3e3e2a56e37e2f38b6d5b2701c9b1c28', 'cli', 'ana@example.com', 'take YOGA', '2031-03-03 15:00:00.000004+00', '2031-03-03 15:00:00.000004+00', NULL, NULL, NULL, 'pending', '[{"action": "take", "person": "ana@example.com", "shift": "YOGA"}]', 'A seat is held for you: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].
It is yours once you pay 12.50 USD, by Monday 3 March 2031, 09:35 CST. Reply "withdraw YOGA" to let it go.
https://pay.example/cs_test_80c5e2f25331ec', '2031-03-03 15:00:00.000005+00', 'https://pay.example/cs_test_80c5e2f25331ec');
INSERT INTO public.inbox VALUES (2, 'direct:a5348d54288c43f9a6b4aeeef264fb71', '2ace7cdb74bdba1d98619e0e7f75c13c07fa2c26b82def192c4aeba2d39f77ce', 'cli', 'cleo@example.com', 'Can I take SAT1? Merci, à bientôt 👋', '2031-03-03 15:00:00.000024+00', '2031-03-03 15:00:00.000024+00', NULL, NULL, NULL, 'confirmed', '[{"action": "take", "person": "cleo@example.com", "shift": "SAT1"}]', 'You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', '2031-03-03 15:00:00.000025+00', NULL);
INSERT INTO public.inbox VALUES (3, 'direct:f1dd9b4e710242a2b83354d89617aebe', '1013013df3e7673ec7377e2c80a94c0974b38a2fdac91eedf24cdf5e615d7098', 'cli', 'dev@example.com', 'take SAT1', '2031-03-03 15:00:00.000027+00', '2031-03-03 15:00:00.000027+00', NULL, NULL, NULL, 'taken', '[{"action": "take", "person": "dev@example.com", "shift": "SAT1"}]', 'Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.', '2031-03-03 15:00:00.000028+00', NULL);
INSERT INTO public.inbox VALUES (4, 'direct:c12cd9ea4866417d97c824294f966c35', 'd29b7c179eb7e869b5af0f0f1c9bff77d69adbd3e3827d90a3cc03ae41b3642f', 'cli', 'dev@example.com', 'waitlist', '2031-03-03 15:00:00.00003+00', '2031-03-03 15:00:00.00003+00', NULL, NULL, NULL, 'answered', '[]', 'You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', '2031-03-03 15:00:00.000031+00', NULL);
INSERT INTO public.inbox VALUES (5, 'direct:f7f2934bcff94ab288b0cf80b57b5936', '6310edcebcbfa9099e9fab735f44126252c4a9f304025ec3703354be094df5c8', 'cli', 'ben@example.com', 'swap FRI1 for THU1', '2031-03-03 15:00:00.000033+00', '2031-03-03 15:00:00.000033+00', NULL, NULL, NULL, 'pending', '[{"action": "swap", "person": "ben@example.com", "shift": "FRI1", "for_shift": "THU1"}]', 'I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].', '2031-03-03 15:00:00.000034+00', NULL);
INSERT INTO public.inbox VALUES (6, 'direct:85c6e584948241619ea90f674b7a3e8f', '3ca79e78210795a63280fb60f9df0ebe50efd8a0c626a198f71284f641b0aeb8', 'cli', 'emil@example.com', 'I''m sick today', '2031-03-03 15:00:00.000036+00', '2031-03-03 15:00:00.000036+00', NULL, NULL, NULL, 'review', '[]', 'I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.', '2031-03-03 15:00:00.000037+00', NULL);
INSERT INTO public.inbox VALUES (7, 'direct:19d6a0e38d7d43cbbd8117d1b80acae3', 'f47c9d2116ff033429f6cc0daf1e2a2fa9edfa61173a1e48372b15f203c312b1', 'cli', 'ana@example.com', 'about that thing; it''s 100% ''fine'' \ --', '2031-03-03 15:00:00.000039+00', '2031-03-03 15:00:00.000039+00', NULL, NULL, NULL, 'review', '[]', 'I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.', '2031-03-03 15:00:00.00004+00', NULL);
INSERT INTO public.inbox VALUES (8, 'direct:c5d12d44c917406180916fe2586e38d9', 'c8310344912513c59e7a8639b34682c9eb3293e60c4a134624b9b9b07004bf56', 'cli', 'cleo@example.com', 'take TUE1', '2031-03-03 15:00:00.000067+00', '2031-03-03 15:00:00.000067+00', NULL, NULL, NULL, 'pending', '[{"action": "take", "person": "cleo@example.com", "shift": "TUE1"}]', NULL, '2031-03-03 15:00:00.000068+00', NULL);
INSERT INTO public.outbox VALUES (1, 'reply', 1, 'A seat is held for you: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].
It is yours once you pay 12.50 USD, by Monday 3 March 2031, 09:35 CST. Reply "withdraw YOGA" to let it go.
https://pay.example/cs_test_80c5e2f25331ec', 1, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000012+00', 'cli', 'person 1', NULL, false, NULL, 'sent', 0, '2031-03-03 15:00:00.000012+00', NULL, '2031-03-03 15:00:00.000013+00', 'https://pay.example/cs_test_80c5e2f25331ec');
INSERT INTO public.outbox VALUES (2, 'notice', 1, 'Thanks, your payment of 12.50 USD has arrived.
You''re on: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].', NULL, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000018+00', 'any', 'person 1', NULL, false, '[["YOGA", true]]', 'waiting', 0, '2031-03-03 15:00:00.000018+00', NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (3, 'reply', 3, 'You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', 2, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000025+00', 'cli', 'person 3', NULL, false, '[["SAT1", true]]', 'sent', 0, '2031-03-03 15:00:00.000025+00', NULL, '2031-03-03 15:00:00.000026+00', NULL);
INSERT INTO public.outbox VALUES (4, 'reply', 4, 'Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.', 3, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000028+00', 'cli', 'person 4', NULL, true, NULL, 'sent', 0, '2031-03-03 15:00:00.000028+00', NULL, '2031-03-03 15:00:00.000029+00', NULL);
INSERT INTO public.outbox VALUES (5, 'reply', 4, 'You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', 4, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000031+00', 'cli', 'person 4', NULL, false, NULL, 'sent', 0, '2031-03-03 15:00:00.000031+00', NULL, '2031-03-03 15:00:00.000032+00', NULL);
INSERT INTO public.outbox VALUES (6, 'question', 1, 'Ben Okoro would like to trade. You would give Thursday 6 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [THU1] and get Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].
Reply "yes" or "no" by Tuesday 4 March 2031, 09:00 CST.', 5, 1, NULL, false, NULL, '2031-03-03 15:00:00.000034+00', 'any', 'person 1', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000034+00', NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (7, 'reply', 2, 'I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].', 5, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000034+00', 'cli', 'person 2', NULL, false, NULL, 'sent', 0, '2031-03-03 15:00:00.000034+00', NULL, '2031-03-03 15:00:00.000035+00', NULL);
INSERT INTO public.outbox VALUES (8, 'alert', NULL, 'Review 2, from Emil Weiss: I can''t find a shift that fits.', 6, 2, NULL, false, NULL, '2031-03-03 15:00:00.000037+00', 'any', 'coordinator', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000037+00', NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (9, 'reply', 5, 'I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.', 6, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000037+00', 'cli', 'person 5', NULL, true, NULL, 'sent', 0, '2031-03-03 15:00:00.000037+00', NULL, '2031-03-03 15:00:00.000038+00', NULL);
INSERT INTO public.outbox VALUES (10, 'alert', NULL, 'Review 3, from Ana Silva: I''m not sure what you are asking for.', 7, 3, NULL, false, NULL, '2031-03-03 15:00:00.00004+00', 'any', 'coordinator', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.00004+00', NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (11, 'reply', 1, 'I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.', 7, NULL, NULL, false, NULL, '2031-03-03 15:00:00.00004+00', 'cli', 'person 1', NULL, true, NULL, 'sent', 0, '2031-03-03 15:00:00.00004+00', NULL, '2031-03-03 15:00:00.000041+00', NULL);
INSERT INTO public.outbox VALUES (12, 'notice', 1, 'Time off is recorded: Tuesday 1 April 2031 to Wednesday 2 April 2031.', NULL, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000042+00', 'any', 'person 1', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000042+00', NULL, NULL, NULL);
INSERT INTO public.payment_events VALUES ('evt_896940f9374abc', '{"key":"shiftlock-57f0420ca4a356d1921f61b3","id":"cs_test_80c5e2f25331ec","url":"","closed":true,"charges":[{"id":"pi_209548e12cb218","amount":1250,"currency":"USD"}]}', 'shiftlock-57f0420ca4a356d1921f61b3', 'pi_209548e12cb218', '2031-03-03 15:00:00.000016+00', '2031-03-03 15:00:00.000019+00');
INSERT INTO public.payments VALUES ('pi_209548e12cb218', 'shiftlock-57f0420ca4a356d1921f61b3', 1, 'YOGA', 1, 'seated', 1250, 'USD', 'stripe', '', '', '', 'pending', '2031-03-03 15:00:00.000018+00', '2031-03-03 15:00:00.000018+00', NULL);
INSERT INTO public.people VALUES (1, 'ana@example.com', 'Ana Silva', 'U0ANA', '["barista"]', '[]', false, true, '[]', false);
INSERT INTO public.people VALUES (2, 'ben@example.com', 'Ben Okoro', 'U0BEN', '["barista"]', '["Benny"]', false, true, '[]', false);
INSERT INTO public.people VALUES (3, 'cleo@example.com', 'Cleo Novak', 'U0CLEO', '["barista"]', '[]', false, true, '[]', false);
INSERT INTO public.people VALUES (4, 'dev@example.com', 'Dev Patel', 'U0DEV', '["barista", "cook"]', '[]', false, true, '[]', false);
INSERT INTO public.people VALUES (5, 'emil@example.com', 'Emil Weiss', 'U0EMIL', '["cook"]', '[]', false, true, '[]', false);
INSERT INTO public.people VALUES (6, 'mia@example.com', 'Mia Torres', 'U0MIA', '["barista"]', '[]', true, true, '[]', false);
INSERT INTO public.questions VALUES (1, 'consent', 2, 1, 5, '[{"actions": [{"verb": "swap", "person": 2, "shift": "FRI1", "for_shift": "THU1", "colleague": 1, "anyone": false, "agreed": false, "relieves": null}], "asker": 2, "approved": false, "override": false, "paid": false}]', '35259711aa2a09d5', '', '2031-03-03 15:00:00.000033+00', '2031-03-04 15:00:00.000034+00', '2031-03-04 15:00:00.000034+00', '[]', false, false, 'open', NULL, NULL);
INSERT INTO public.questions VALUES (2, 'review', 5, NULL, 6, '[]', 'e3b0c44298fc1c14', 'no_shift', '2031-03-03 15:00:00.000036+00', '2031-03-03 17:00:00.000037+00', '2031-03-10 15:00:00.000037+00', '[]', false, true, 'open', NULL, NULL);
INSERT INTO public.questions VALUES (3, 'review', 1, NULL, 7, '[]', 'e3b0c44298fc1c14', 'not_understood', '2031-03-03 15:00:00.000039+00', '2031-03-03 17:00:00.00004+00', '2031-03-10 15:00:00.00004+00', '[]', false, true, 'open', NULL, NULL);
INSERT INTO public.sealed VALUES ('e65df6ca491aba5e2d1b0bb7dec7f2e3', 1, '\x3218a0fd052b2c1d178e0543e24a56c6ccf48bced8014d3c1778c44a1d2269a51358c31845df241f8bb54d31c0d55d8514236a5a4863eeb47120d0bdf0224e7ea4ffd290d9ae65f572538bf664cfe1d4999fac28f237f5dab995fc6c72addffd921e7da31d85e4ef38d9bafd3d2e9c5f529d6eac0b56ee98c181c031ddad92dc066e8469d9c53f04bcda3b078a60a44aed8078c1bd71e1fa24d6a9bf9f5ac1b61265c0ab56f98e7f3be9dbf29804c9378434f07d3de4863fd8b0d4b2cfc1cb816b8aabf5b1d22a52b7c70318f946e2f69fdeb20d7fdece3b2a668cfb80012b5d0bc423ea28d95254ad053261ef3ec6a61c61f1208d989820f62a27343f954e0e5dd5278fe614059a6ce709c403ed786824fb67a538ffb4fe5f2e80ee930d677475f1a0d3a77f828331b1e9d552b8fff0e6358e2b6d7708e225200f17c000b88fce86ab14a442d8ec7d1688337c15880f8992af2a8d35094c46f329daa834cf444feba0b985e928e2937d21bbbd8b17f6f32b239ed20e9fc889448bafb8fc1a0cb74c77a15a5bbf16290eca069d76a8f8aeb782d998837d27b6a1c144c5b44cffd14495563493c3c7684d0f8cc7a1b3c2759e9fcbb72f8d179b4b218465d1b53a81d4c13c2b1e619b79121111c116273d2fb6dd61d911b2c6651bf1612f31ca94d0aa46f44def80c53e31890ed43b2402b6828a0b25cca487ee09a3adb8d39545638ab1899faef8fb650a66d313af53aa5c930d89e5b00185c88442a065d396eadd93f06d69e4a892b8d5fe044a47b9690b10ce5848e0768a554258c90f3e4f44ef9ef76208d16b89b94e4fffc8103ffed14f003a4c68f649ed8d7651cd5e822ced554f08976a8912181ebda1fa2d74fd85e5a7f5b0cb23fb73edd3a50c0ec4b8a4b522816e17e52e5400caea1ea80484d88daac3e482235f49d089a26bbe305cd70a1553038e3038bf34191aedda117d2b61738f5f1d4e7e13b4ad68096d2086332755b330de27380cf9183d6bc094afa4e36dda16133dede0fda416614a66191309746505335d0585ff8349d560538b6d1506656e78b1b8994455b3cc3a11f9893ff3896d47a3899966fef30c30ecb2d71a030228893b80cdb01b048e8f3892de7e994c74f4e031647055690379a7febe1422b6c45a2ec08a951c27e4876407790504ce1740caa2fcf8d4c5d83e77e288dbde1941f6da400bf549b9659f608be3bd25f1ae5f72fb413af02eb3fd5390440e11a126504fdd802c6ee01117a68e98b7fe3c112a71717ba6c58aac87bd4dd08ccd81fba269ce2d44c1c0a1bc8ce5a0a84bbfcab7c42fe8978a3ba9c6cf8976462adee9579c0c30ad3642d61b796426730ff888afb6227bfc56995f1128c869f3eea8cc6c3cc89e7612e0cab9188f30dfd9e17ba980b97a5bb243db6ad2ef653dbed01df111d944d3b40a32f6289af4658ffe414506fd0655daf9a24f5ae378d34c142035b8171969898a7ade8f1994159b037a7d883e838de192be887e7c565c2c48887e4184da65ce6b54a3da27852a903e9e54b98692bf15263b42a385a766d0ddc578d6e5acdc4a089d85fea993c1fc02975712875e34ae3b2c75c78b3ed1c069866d48afe0387b8e40299566ba99887f53aa4e236977edaaf2f50baaee3f7bcb1951cd486c6a0cf005c2dcc4b7d70da7e0d77322312536cf3ec91177cba3026e9a97b30c1c01e8040ef6fe45ec36d1cf52c5c654a1c1255f74b6cc6ddbfe2e1c6d824f8f89fa6f62193a0db3a1a7c5aa5abf51b12aeb02d46d16e48231d127a1fb95220599048da4c09ed54eb4cf8b4669627b9093a39e9818cd9c39bfe6d77c9f6d0774de39115c883519b8a28d53621663e1daaa27e3721ac336e3e219530b07e81de9cf5d9aca3c4f5ffda695d179c6da13c4c36b15275daa23ed22649bfc6958a44577f0a008235737da8e162633c0a0f15d1ec4fca0414f292f1bab6940c98296fc55f69ff138a047a3cbc48e08118a02807b2367e3c926fb24f13fcd58b713386dff226f5bcb44d9f447c3c4ba50150dd92c50b9b7e38c938bbf3c43af59201cde6e6c6bf4ba50b1f1f6eb254e5fbb804bb37a460d862de7917491866d7b31a7e9c90f2cd2453f8aa9db9017f64f3b24243c73d985cde02c260fd4241e28a6c58a9c962627f7a0310bad0fd28db851eee3cef98b163e20b086238059e5a0c203b2b2f30027b306963e20a63000ee7949d7c48e5b4c54d6ed505b66f2ab404752ced07b31a8e15b88ce1f6a0c456178535cd9300fc23b5028d96623689d8f2d2a306085bfe2ce1089692532e5332bd6f477e6ed558fb76fdf969359d7ea822d5d05a2ece6157016db256f02924438f9ab4bc51a9ca12fc4e236f320be07e6f575641d77207c1392939ea42f4ba91bf05f9c33867c21d7d92f86e77be0248913951b18244dc07b0a5c4be635a017c8b07ce762daf07277be7b54b96ecb0bd2090c03f583c59c177ec70db6716ea209fd0cbf5fd711e8ba5566a4583d4c50521ff45e387af9e464a68d0afc90bfb9816afb9f5101aeffddbed9f93dbe053700349014755feeef50fc094bf4382f20a16423b6650cf3862922e2192eb9c4c2110539e0f09de9a8fcf16c416eb170e09ba13fddae8c29a1c7bff7d15b613ccc3c3eba951ba83aab97aa1d97f4d72c8c0499a22b9400d7e12f47e57bd4dbad8628206a2831f66b187e50821a0caa60943af805317f3c8af93c06f9d0675729021de1e45a2dc7f098aa0b001e3861fc851369fe247b6b93ec8998b16777af91a215167dd6dea54e91ebf801d31607ebc22890eaa3d7005b0a84a93a845e611140ed7116b7286c48a78065e330322956569cd2aa7164723e7303bac82c2377d548b26c33cf03dd5e6159c24539a53b4ecf40b60c9bd1d8c6ddbd60dae25a8b9458f9f4e5c6e8b62103', '2031-03-10 15:00:00.000045+00');
INSERT INTO public.seats VALUES ('THU1', 1, '2031-03-06 13:00:00+00', '2031-03-06 19:00:00+00', 1, NULL, NULL, false);
INSERT INTO public.seats VALUES ('FRI1', 1, '2031-03-07 13:00:00+00', '2031-03-07 19:00:00+00', 2, NULL, NULL, false);
INSERT INTO public.seats VALUES ('FRI2', 1, '2031-03-07 21:00:00+00', '2031-03-08 03:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT2', 1, '2031-03-08 17:00:00+00', '2031-03-08 23:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT2', 2, '2031-03-08 17:00:00+00', '2031-03-08 23:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT2', 3, '2031-03-08 17:00:00+00', '2031-03-08 23:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT3', 1, '2031-03-08 14:00:00+00', '2031-03-08 22:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SUN1', 1, '2031-03-09 12:00:00+00', '2031-03-09 18:00:00+00', NULL, NULL, NULL, false);
INSERT INTO public.seats VALUES ('YOGA', 1, '2031-03-10 23:00:00+00', '2031-03-11 00:00:00+00', 1, NULL, NULL, false);
INSERT INTO public.seats VALUES ('SAT1', 1, '2031-03-08 13:00:00+00', '2031-03-08 19:00:00+00', 3, NULL, NULL, false);
INSERT INTO public.seats VALUES ('TUE1', 1, '2031-03-04 13:00:00+00', '2031-03-04 19:00:00+00', 3, NULL, NULL, false);
INSERT INTO public.shiftlock_version VALUES ('0005');
INSERT INTO public.shifts VALUES ('TUE1', 'tue1', 'Open', 'barista', 'Elm Street', '2031-03-04 13:00:00+00', '2031-03-04 19:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-04 13:00:00+00:00", "2031-03-04 19:00:00+00:00"], 1, []]', '2031-03-04', '07:00', NULL, NULL);
INSERT INTO public.shifts VALUES ('THU1', 'thu1', 'Open', 'barista', 'Elm Street', '2031-03-06 13:00:00+00', '2031-03-06 19:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-06 13:00:00+00:00", "2031-03-06 19:00:00+00:00"], 1, [1]]', '2031-03-06', '07:00', NULL, NULL);
INSERT INTO public.shifts VALUES ('FRI1', 'fri1', 'Open', 'barista', 'Elm Street', '2031-03-07 13:00:00+00', '2031-03-07 19:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-07 13:00:00+00:00", "2031-03-07 19:00:00+00:00"], 1, [2]]', '2031-03-07', '07:00', NULL, NULL);
INSERT INTO public.shifts VALUES ('FRI2', 'fri2', 'Close', 'barista', 'Elm Street', '2031-03-07 21:00:00+00', '2031-03-08 03:00:00+00', '[["Close", "barista", "Elm Street", "2031-03-07 21:00:00+00:00", "2031-03-08 03:00:00+00:00"], 1, []]', '2031-03-07', '15:00', NULL, NULL);
INSERT INTO public.shifts VALUES ('SAT1', 'sat1', 'Open', 'barista', 'Elm Street', '2031-03-08 13:00:00+00', '2031-03-08 19:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-08 13:00:00+00:00", "2031-03-08 19:00:00+00:00"], 1, []]', '2031-03-08', '07:00', NULL, NULL);
INSERT INTO public.shifts VALUES ('SAT2', 'sat2', 'Mid', 'barista', 'Elm Street', '2031-03-08 17:00:00+00', '2031-03-08 23:00:00+00', '[["Mid", "barista", "Elm Street", "2031-03-08 17:00:00+00:00", "2031-03-08 23:00:00+00:00"], 3, []]', '2031-03-08', '11:00', NULL, NULL);
INSERT INTO public.shifts VALUES ('SAT3', 'sat3', 'Prep', 'cook', 'Riverside', '2031-03-08 14:00:00+00', '2031-03-08 22:00:00+00', '[["Prep", "cook", "Riverside", "2031-03-08 14:00:00+00:00", "2031-03-08 22:00:00+00:00"], 1, []]', '2031-03-08', '08:00', NULL, NULL);
INSERT INTO public.shifts VALUES ('SUN1', 'sun1', 'Open', 'barista', 'Elm Street', '2031-03-09 12:00:00+00', '2031-03-09 18:00:00+00', '[["Open", "barista", "Elm Street", "2031-03-09 12:00:00+00:00", "2031-03-09 18:00:00+00:00"], 1, []]', '2031-03-09', '07:00', NULL, NULL);
INSERT INTO public.shifts VALUES ('YOGA', 'yoga', 'Yoga', '', '', '2031-03-10 23:00:00+00', '2031-03-11 00:00:00+00', '[["Yoga", "", "", "2031-03-10 23:00:00+00:00", "2031-03-11 00:00:00+00:00"], 1, [], 1250, "USD"]', '2031-03-10', '18:00', 1250, 'USD');
INSERT INTO public.time_off VALUES (1, 1, '2031-04-01 05:00:00+00', '2031-04-02 05:00:00+00');
INSERT INTO public.time_off VALUES (2, 1, '2031-04-02 05:00:00+00', '2031-04-03 05:00:00+00');
INSERT INTO public.waitlist VALUES ('SAT1', 4, 3);
SELECT pg_catalog.setval('public.attempts_id_seq', 6, true);
SELECT pg_catalog.setval('public.history_id_seq', 14, true);
SELECT pg_catalog.setval('public.inbox_id_seq', 8, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 12, true);
SELECT pg_catalog.setval('public.time_off_id_seq', 2, true);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.checkouts
    ADD CONSTRAINT checkouts_pkey PRIMARY KEY (key);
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
ALTER TABLE ONLY public.payment_events
    ADD CONSTRAINT payment_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (id);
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
CREATE INDEX checkouts_by_person ON public.checkouts USING btree (person_id) WHERE ((state)::text <> 'closed'::text);
CREATE INDEX checkouts_by_shift ON public.checkouts USING btree (shift_id) WHERE ((state)::text <> 'closed'::text);
CREATE INDEX events_waiting ON public.payment_events USING btree (received_at) WHERE (applied_at IS NULL);
CREATE INDEX history_by_actor ON public.history USING btree (actor_id, at);
CREATE INDEX history_by_person ON public.history USING btree (person_id, at);
CREATE INDEX history_seated ON public.history USING btree (shift_id, person_id, at, message_id) WHERE ((kind)::text = 'assigned'::text);
CREATE INDEX inbox_model_calls ON public.inbox USING btree (sender, reading_until) WHERE (reading_until IS NOT NULL);
CREATE INDEX inbox_undecided ON public.inbox USING btree (id) WHERE (outcome IS NULL);
CREATE INDEX inbox_with_text ON public.inbox USING btree (received_at) WHERE ((text)::text <> ''::text);
CREATE INDEX ix_attempts_message_id ON public.attempts USING btree (message_id);
CREATE INDEX ix_checkouts_due_at ON public.checkouts USING btree (due_at);
CREATE INDEX ix_history_shift_id ON public.history USING btree (shift_id);
CREATE INDEX ix_hubspot_links_due ON public.hubspot_links USING btree (due);
CREATE INDEX ix_hubspot_links_record_id ON public.hubspot_links USING btree (record_id);
CREATE INDEX ix_hubspot_links_troubled ON public.hubspot_links USING btree (troubled);
CREATE INDEX ix_hubspot_links_waiting_since ON public.hubspot_links USING btree (waiting_since);
CREATE INDEX ix_inbox_received_at ON public.inbox USING btree (received_at);
CREATE INDEX ix_outbox_message_id ON public.outbox USING btree (message_id);
CREATE INDEX ix_payment_events_charge ON public.payment_events USING btree (charge);
CREATE INDEX ix_payments_due_at ON public.payments USING btree (due_at);
CREATE INDEX ix_payments_shift_id ON public.payments USING btree (shift_id);
CREATE INDEX ix_payments_state ON public.payments USING btree (state);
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
ALTER TABLE ONLY public.checkouts
    ADD CONSTRAINT checkouts_person_id_fkey FOREIGN KEY (person_id) REFERENCES public.people(id);
ALTER TABLE ONLY public.checkouts
    ADD CONSTRAINT checkouts_shift_id_fkey FOREIGN KEY (shift_id) REFERENCES public.shifts(id);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_checkout_key_fkey FOREIGN KEY (checkout_key) REFERENCES public.checkouts(key);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_holder_fkey FOREIGN KEY (holder) REFERENCES public.people(id);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_payer_fkey FOREIGN KEY (payer) REFERENCES public.people(id);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_shift_id_fkey FOREIGN KEY (shift_id) REFERENCES public.shifts(id);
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
