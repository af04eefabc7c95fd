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
INSERT INTO public.attempts VALUES (1, '2031-03-03 15:00:00.000005+00', 'take', 'YOGA', 1, 'pending', '', 1, 'cli');
INSERT INTO public.attempts VALUES (2, '2031-03-03 15:00:00.000018+00', 'take', 'YOGA', 1, 'confirmed', '', NULL, 'payment');
INSERT INTO public.attempts VALUES (3, '2031-03-03 15:00:00.000025+00', 'take', 'SAT1', 3, 'confirmed', '', 2, 'cli');
INSERT INTO public.attempts VALUES (4, '2031-03-03 15:00:00.000029+00', 'take', 'SAT1', 4, 'taken', 'full', 3, 'cli');
INSERT INTO public.attempts VALUES (5, '2031-03-03 15:00:00.000037+00', 'swap', 'THU1', 2, 'pending', '', 5, 'cli');
INSERT INTO public.attempts VALUES (6, '2031-03-03 15:00:00.000074+00', 'take', 'TUE1', 3, 'confirmed', '', 8, 'cli');
INSERT INTO public.checkouts VALUES ('shiftlock-522942b59ef81023ed862c9d', 'YOGA', 1, '{"actions": [{"verb": "take", "person": 1, "shift": "YOGA", "for_shift": null, "colleague": null, "anyone": false, "agreed": false, "relieves": null}], "asker": 1, "approved": false, "override": false, "paid": false}', 1250, 'USD', 'ba0ca167dcd5746a', 'closed', 'stripe', 'cs_test_c4bef4153453ba', 'https://pay.example/cs_test_c4bef4153453ba', 'cli', '', '2031-03-03 15:00:00.000005+00', '2031-03-03 15:35:00.000005+00', true, '2031-03-03 15:05:00.000018+00', '{"mode": "payment", "client_reference_id": "shiftlock-522942b59ef81023ed862c9d", "payment_intent_data": {"metadata": {"shiftlock_key": "shiftlock-522942b59ef81023ed862c9d"}}, "line_items": [{"quantity": 1, "price_data": {"currency": "usd", "unit_amount": 1250, "product_data": {"name": "Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga [YOGA]"}}}], "expires_at": 1930318500, "success_url": "https://shop.example/thanks", "allowed_payment_method_types": ["card"], "adaptive_pricing": {"enabled": false}, "managed_payments": {"enabled": false}}', NULL);
INSERT INTO public.connector_state VALUES ('desk', 'feed 52cf6edab2bc6333743e69b676452f8cdc769a1fff6c449046199221269a4975', '{"person": 1, "until": null}');
INSERT INTO public.connector_state VALUES ('hubspot', 'installation', '"cf348849"');
INSERT INTO public.connector_state VALUES ('hubspot', 'lease', '"100244b51ec449599100968de30d76b3"');
INSERT INTO public.connector_state VALUES ('hubspot', 'compared', '"2031-03-03T15:00:00.000054+00:00"');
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
INSERT INTO public.history VALUES (14, '2031-03-03 15:00:00.000074+00', 'assigned', 'TUE1', 3, 3, 8, 'cli', '');
INSERT INTO public.house VALUES (1, 6, 'America/Chicago', '{"weekly_hours": 40.0}', 'hubspot', 6);
INSERT INTO public.hubspot_links VALUES ('SAT1', 1, '1005', false, false, NULL, '2031-03-03T15:00:00+00:00 6d140103', '{"shift_id":"SAT1","number":1,"record_id":"1005","due":false,"waiting_since":null,"stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T13:00:00.000Z'', ''end'': ''2031-03-08T19:00:00.000Z''}","value":"cleo@example.com [k7c9debd7]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T13:00:00.000Z"],"end":["2031-03-08T19:00:00.000Z"],"holder":["cleo@example.com [k7c9debd7]"],"seat":["cf348849/SAT1/1"]},"seen":{"holder":["1930316400.000 af04955f 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 20b07dd6 1"],"end":["1930316400.000 ca8795b7 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 6d140103","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('YOGA', 1, '1011', false, false, NULL, '2031-03-03T15:00:00+00:00 5a47f21a', '{"shift_id":"YOGA","number":1,"record_id":"1011","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Yoga'', ''role'': '''', ''location'': '''', ''start'': ''2031-03-10T23:00:00.000Z'', ''end'': ''2031-03-11T00:00:00.000Z''}","value":"ana@example.com [k6662624a]","sent":{"name":["Yoga"],"start":["2031-03-10T23:00:00.000Z"],"end":["2031-03-11T00:00:00.000Z"],"holder":["ana@example.com [k6662624a]"],"seat":["cf348849/YOGA/1"]},"seen":{"holder":["1930316400.000 5330d620 1"],"name":["1930316400.000 c4c3bf87 1"],"role":[],"location":[],"start":["1930316400.000 fc9b4c0e 1"],"end":["1930316400.000 52a2f05d 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 5a47f21a","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('FRI1', 1, '1003', false, false, NULL, '2031-03-03T15:00:00+00:00 1d6e84cd', '{"shift_id":"FRI1","number":1,"record_id":"1003","due":false,"waiting_since":null,"stands_for":"2 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T13:00:00.000Z'', ''end'': ''2031-03-07T19:00:00.000Z''}","value":"ben@example.com [kff93f5d1]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T13:00:00.000Z"],"end":["2031-03-07T19:00:00.000Z"],"holder":["ben@example.com [kff93f5d1]"],"seat":["cf348849/FRI1/1"]},"seen":{"holder":["1930316400.000 cc22c1d2 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 7438be4b 1"],"end":["1930316400.000 9e0f562a 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 1d6e84cd","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('FRI2', 1, '1004', false, false, NULL, '2031-03-03T15:00:00+00:00 7ea5d8af', '{"shift_id":"FRI2","number":1,"record_id":"1004","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Close'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T21:00:00.000Z'', ''end'': ''2031-03-08T03:00:00.000Z''}","value":"(open) [k92a629b4]","sent":{"name":["Close"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T21:00:00.000Z"],"end":["2031-03-08T03:00:00.000Z"],"holder":["(open) [k92a629b4]"],"seat":["cf348849/FRI2/1"]},"seen":{"holder":["1930316400.000 26490c25 1"],"name":["1930316400.000 d2c0aec0 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 25c94c1a 1"],"end":["1930316400.000 fd26a453 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 7ea5d8af","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT2', 1, '1006', false, false, NULL, '2031-03-03T15:00:00+00:00 3cc001bf', '{"shift_id":"SAT2","number":1,"record_id":"1006","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k1ef1a867]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k1ef1a867]"],"seat":["cf348849/SAT2/1"]},"seen":{"holder":["1930316400.000 9d475d05 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 3cc001bf","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT2', 2, '1007', false, false, NULL, '2031-03-03T15:00:00+00:00 2daeac4', '{"shift_id":"SAT2","number":2,"record_id":"1007","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k0b8d3b9b]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k0b8d3b9b]"],"seat":["cf348849/SAT2/2"]},"seen":{"holder":["1930316400.000 85a3d6b0 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 2daeac4","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT2', 3, '1008', false, false, NULL, '2031-03-03T15:00:00+00:00 332cbf23', '{"shift_id":"SAT2","number":3,"record_id":"1008","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k261d0f15]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k261d0f15]"],"seat":["cf348849/SAT2/3"]},"seen":{"holder":["1930316400.000 dc8a3175 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 332cbf23","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SAT3', 1, '1009', false, false, NULL, '2031-03-03T15:00:00+00:00 a9401a76', '{"shift_id":"SAT3","number":1,"record_id":"1009","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Prep'', ''role'': ''cook'', ''location'': ''Riverside'', ''start'': ''2031-03-08T14:00:00.000Z'', ''end'': ''2031-03-08T22:00:00.000Z''}","value":"(open) [k714cc8b0]","sent":{"name":["Prep"],"role":["cook"],"location":["Riverside"],"start":["2031-03-08T14:00:00.000Z"],"end":["2031-03-08T22:00:00.000Z"],"holder":["(open) [k714cc8b0]"],"seat":["cf348849/SAT3/1"]},"seen":{"holder":["1930316400.000 9409cb1a 1"],"name":["1930316400.000 f5b3825e 1"],"role":["1930316400.000 7359c454 1"],"location":["1930316400.000 235fca30 1"],"start":["1930316400.000 54289459 1"],"end":["1930316400.000 6df5d77 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 a9401a76","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('SUN1', 1, '1010', false, false, NULL, '2031-03-03T15:00:00+00:00 7186ed04', '{"shift_id":"SUN1","number":1,"record_id":"1010","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-09T12:00:00.000Z'', ''end'': ''2031-03-09T18:00:00.000Z''}","value":"(open) [k7dd11734]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-09T12:00:00.000Z"],"end":["2031-03-09T18:00:00.000Z"],"holder":["(open) [k7dd11734]"],"seat":["cf348849/SUN1/1"]},"seen":{"holder":["1930316400.000 f8fe7b8d 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 2eeea51 1"],"end":["1930316400.000 e8d90230 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 7186ed04","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('THU1', 1, '1002', false, false, NULL, '2031-03-03T15:00:00+00:00 bfdfbfd1', '{"shift_id":"THU1","number":1,"record_id":"1002","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-06T13:00:00.000Z'', ''end'': ''2031-03-06T19:00:00.000Z''}","value":"ana@example.com [k6814f83c]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-06T13:00:00.000Z"],"end":["2031-03-06T19:00:00.000Z"],"holder":["ana@example.com [k6814f83c]"],"seat":["cf348849/THU1/1"]},"seen":{"holder":["1930316400.000 35934229 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 cdc365a3 1"],"end":["1930316400.000 27f48dc2 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 bfdfbfd1","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_links VALUES ('TUE1', 1, '1001', true, false, '2031-03-03 15:00:00.000074+00', '2031-03-03T15:00:00+00:00 2083c0c8', '{"shift_id":"TUE1","number":1,"record_id":"1001","due":true,"waiting_since":"2031-03-03T15:00:00.000074Z","stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-04T13:00:00.000Z'', ''end'': ''2031-03-04T19:00:00.000Z''}","value":null,"sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-04T13:00:00.000Z"],"end":["2031-03-04T19:00:00.000Z"],"holder":["(open) [kea697f8d]"],"seat":["cf348849/TUE1/1"]},"seen":{"holder":["1930316400.000 febc4938 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 6545d432 1"],"end":["1930316400.000 8f723c53 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 2083c0c8","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO public.hubspot_parcels VALUES (1, 8, '{"id":1,"made_at":"2031-03-03T15:00:00.000074Z","needs":"2031-03-03T15:00:00.000074Z","moves":[[3,"TUE1",true]],"shifts":["TUE1"],"notices":[["reply",3,"You''re on: Tuesday 4 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [TUE1].",8,null,null,false,null,"cli",false,[["TUE1",true]],null]],"message_id":8,"outcome":"confirmed","told_to_wait":false}');
INSERT INTO public.inbox VALUES (1, 'direct:e53756cc8a1f4e9a9c85a61c2e4638c9', '99a31b2cc32381f9c8cc364cda51f12b3e3e2a56e37e2f38b6d5b2701c9b1c28', 'cli', 'ana@example.com', 'take YOGA', '2031-03-03 15:00:00.000004+00', '2031-03-03 15:00:00.000004+00', NULL, NULL, NULL, 'pending', '[{"action": "take", "person": "ana@example.com", "shift": "YOGA"}]', 'A seat is held for you: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].
It is yours once you pay 12.50 USD, by Monday 3 March 2031, 09:35 CST. Reply "withdraw" to let it go.
https://pay.example/cs_test_c4bef4153453ba', '2031-03-03 15:00:00.000005+00', 'https://pay.example/cs_test_c4bef4153453ba');
INSERT INTO public.inbox VALUES (2, 'direct:386ad0b7cc0643909eb7057444698a68', '2ace7cdb74bdba1d98619e0e7f75c13c07fa2c26b82def192c4aeba2d39f77ce', 'cli', 'cleo@example.com', 'Can I take SAT1? Merci, à bientôt 👋', '2031-03-03 15:00:00.000024+00', '2031-03-03 15:00:00.000024+00', NULL, NULL, NULL, 'confirmed', '[{"action": "take", "person": "cleo@example.com", "shift": "SAT1"}]', 'You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', '2031-03-03 15:00:00.000025+00', NULL);
INSERT INTO public.inbox VALUES (3, 'direct:65d1f21a6f9a4923a5401ae2c34abb14', '1013013df3e7673ec7377e2c80a94c0974b38a2fdac91eedf24cdf5e615d7098', 'cli', 'dev@example.com', 'take SAT1', '2031-03-03 15:00:00.000028+00', '2031-03-03 15:00:00.000028+00', NULL, NULL, NULL, 'taken', '[{"action": "take", "person": "dev@example.com", "shift": "SAT1"}]', 'Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.', '2031-03-03 15:00:00.000029+00', NULL);
INSERT INTO public.inbox VALUES (4, 'direct:65a29d74cca5448096ab2c9412efc2c4', 'd29b7c179eb7e869b5af0f0f1c9bff77d69adbd3e3827d90a3cc03ae41b3642f', 'cli', 'dev@example.com', 'waitlist', '2031-03-03 15:00:00.000032+00', '2031-03-03 15:00:00.000032+00', NULL, NULL, NULL, 'answered', '[]', 'You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', '2031-03-03 15:00:00.000033+00', NULL);
INSERT INTO public.inbox VALUES (5, 'direct:8706af6b098b46828569758adc02659b', '6310edcebcbfa9099e9fab735f44126252c4a9f304025ec3703354be094df5c8', 'cli', 'ben@example.com', 'swap FRI1 for THU1', '2031-03-03 15:00:00.000036+00', '2031-03-03 15:00:00.000036+00', NULL, NULL, NULL, 'pending', '[{"action": "swap", "person": "ben@example.com", "shift": "FRI1", "for_shift": "THU1"}]', 'I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].', '2031-03-03 15:00:00.000037+00', NULL);
INSERT INTO public.inbox VALUES (6, 'direct:1292c172868a4d429453b9dbe6d75ffd', '3ca79e78210795a63280fb60f9df0ebe50efd8a0c626a198f71284f641b0aeb8', 'cli', 'emil@example.com', 'I''m sick today', '2031-03-03 15:00:00.00004+00', '2031-03-03 15:00:00.00004+00', NULL, NULL, NULL, 'review', '[]', 'I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.', '2031-03-03 15:00:00.000041+00', NULL);
INSERT INTO public.inbox VALUES (7, 'direct:a85717779ad7412aaba26f9591569930', 'f47c9d2116ff033429f6cc0daf1e2a2fa9edfa61173a1e48372b15f203c312b1', 'cli', 'ana@example.com', 'about that thing; it''s 100% ''fine'' \ --', '2031-03-03 15:00:00.000044+00', '2031-03-03 15:00:00.000044+00', NULL, NULL, NULL, 'review', '[]', 'I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.', '2031-03-03 15:00:00.000045+00', NULL);
INSERT INTO public.inbox VALUES (8, 'direct:20ca6bc3924542d78814fc6c79722595', 'c8310344912513c59e7a8639b34682c9eb3293e60c4a134624b9b9b07004bf56', 'cli', 'cleo@example.com', 'take TUE1', '2031-03-03 15:00:00.000073+00', '2031-03-03 15:00:00.000073+00', NULL, NULL, NULL, 'pending', '[{"action": "take", "person": "cleo@example.com", "shift": "TUE1"}]', NULL, '2031-03-03 15:00:00.000074+00', NULL);
INSERT INTO public.outbox VALUES (1, 'reply', 1, 'A seat is held for you: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].
It is yours once you pay 12.50 USD, by Monday 3 March 2031, 09:35 CST. Reply "withdraw" to let it go.
https://pay.example/cs_test_c4bef4153453ba', 1, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000012+00', 'cli', 'person 1', NULL, false, NULL, 'sent', 0, '2031-03-03 15:00:00.000012+00', NULL, '2031-03-03 15:00:00.000013+00', 'https://pay.example/cs_test_c4bef4153453ba');
INSERT INTO public.outbox VALUES (2, 'notice', 1, 'Thanks, your payment of 12.50 USD has arrived.
You''re on: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].', NULL, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000018+00', 'any', 'person 1', NULL, false, '[["YOGA", true]]', 'waiting', 0, '2031-03-03 15:00:00.000018+00', NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (3, 'reply', 3, 'You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', 2, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000025+00', 'cli', 'person 3', NULL, false, '[["SAT1", true]]', 'sent', 0, '2031-03-03 15:00:00.000025+00', NULL, '2031-03-03 15:00:00.000026+00', NULL);
INSERT INTO public.outbox VALUES (4, 'reply', 4, 'Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.', 3, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000029+00', 'cli', 'person 4', NULL, true, NULL, 'sent', 0, '2031-03-03 15:00:00.000029+00', NULL, '2031-03-03 15:00:00.00003+00', NULL);
INSERT INTO public.outbox VALUES (5, 'reply', 4, 'You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].', 4, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000033+00', 'cli', 'person 4', NULL, false, NULL, 'sent', 0, '2031-03-03 15:00:00.000033+00', NULL, '2031-03-03 15:00:00.000034+00', NULL);
INSERT INTO public.outbox VALUES (6, 'question', 1, 'Ben Okoro would like to trade. You would give Thursday 6 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [THU1] and get Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].
Reply "yes" or "no" by Tuesday 4 March 2031, 09:00 CST.', 5, 1, NULL, false, NULL, '2031-03-03 15:00:00.000037+00', 'any', 'person 1', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000037+00', NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (7, 'reply', 2, 'I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].', 5, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000037+00', 'cli', 'person 2', NULL, false, NULL, 'sent', 0, '2031-03-03 15:00:00.000037+00', NULL, '2031-03-03 15:00:00.000038+00', NULL);
INSERT INTO public.outbox VALUES (8, 'alert', NULL, 'Review 2, from Emil Weiss: I can''t find a shift that fits.', 6, 2, NULL, false, NULL, '2031-03-03 15:00:00.000041+00', 'any', 'coordinator', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000041+00', NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (9, 'reply', 5, 'I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.', 6, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000041+00', 'cli', 'person 5', NULL, true, NULL, 'sent', 0, '2031-03-03 15:00:00.000041+00', NULL, '2031-03-03 15:00:00.000042+00', NULL);
INSERT INTO public.outbox VALUES (10, 'alert', NULL, 'Review 3, from Ana Silva: I''m not sure what you are asking for.', 7, 3, NULL, false, NULL, '2031-03-03 15:00:00.000045+00', 'any', 'coordinator', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000045+00', NULL, NULL, NULL);
INSERT INTO public.outbox VALUES (11, 'reply', 1, 'I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.', 7, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000045+00', 'cli', 'person 1', NULL, true, NULL, 'sent', 0, '2031-03-03 15:00:00.000045+00', NULL, '2031-03-03 15:00:00.000046+00', NULL);
INSERT INTO public.outbox VALUES (12, 'notice', 1, 'Time off is recorded: Tuesday 1 April 2031 to Wednesday 2 April 2031.', NULL, NULL, NULL, false, NULL, '2031-03-03 15:00:00.000048+00', 'any', 'person 1', NULL, false, NULL, 'waiting', 0, '2031-03-03 15:00:00.000048+00', NULL, NULL, NULL);
INSERT INTO public.payment_events VALUES ('evt_55fdcbe1f89878', '{"key":"shiftlock-522942b59ef81023ed862c9d","id":"cs_test_c4bef4153453ba","url":"","closed":true,"charges":[{"id":"pi_ecb68484c32548","amount":1250,"currency":"USD"}]}', 'shiftlock-522942b59ef81023ed862c9d', 'pi_ecb68484c32548', '2031-03-03 15:00:00.000016+00', '2031-03-03 15:00:00.000019+00');
INSERT INTO public.payments VALUES ('pi_ecb68484c32548', 'shiftlock-522942b59ef81023ed862c9d', 1, 'YOGA', 1, 'seated', 1250, 'USD', 'stripe', '', '', '', 'pending', '2031-03-03 15:00:00.000018+00', '2031-03-03 15:00:00.000018+00', NULL);
INSERT INTO public.people VALUES (1, 'ana@example.com', 'Ana Silva', 'U0ANA', '["barista"]', '[]', false, true, '[]', false);
INSERT INTO public.people VALUES (2, 'ben@example.com', 'Ben Okoro', 'U0BEN', '["barista"]', '["Benny"]', false, true, '[]', false);
INSERT INTO public.people VALUES (3, 'cleo@example.com', 'Cleo Novak', 'U0CLEO', '["barista"]', '[]', false, true, '[]', false);
INSERT INTO public.people VALUES (4, 'dev@example.com', 'Dev Patel', 'U0DEV', '["barista", "cook"]', '[]', false, true, '[]', false);
INSERT INTO public.people VALUES (5, 'emil@example.com', 'Emil Weiss', 'U0EMIL', '["cook"]', '[]', false, true, '[]', false);
INSERT INTO public.people VALUES (6, 'mia@example.com', 'Mia Torres', 'U0MIA', '["barista"]', '[]', true, true, '[]', false);
INSERT INTO public.questions VALUES (1, 'consent', 2, 1, 5, '[{"actions": [{"verb": "swap", "person": 2, "shift": "FRI1", "for_shift": "THU1", "colleague": 1, "anyone": false, "agreed": false, "relieves": null}], "asker": 2, "approved": false, "override": false, "paid": false}]', '35259711aa2a09d5', '', '2031-03-03 15:00:00.000036+00', '2031-03-04 15:00:00.000037+00', '2031-03-04 15:00:00.000037+00', '[]', false, false, 'open', NULL, NULL);
INSERT INTO public.questions VALUES (2, 'review', 5, NULL, 6, '[]', 'e3b0c44298fc1c14', 'no_shift', '2031-03-03 15:00:00.00004+00', '2031-03-03 17:00:00.000041+00', '2031-03-10 15:00:00.000041+00', '[]', false, true, 'open', NULL, NULL);
INSERT INTO public.questions VALUES (3, 'review', 1, NULL, 7, '[]', 'e3b0c44298fc1c14', 'not_understood', '2031-03-03 15:00:00.000044+00', '2031-03-03 17:00:00.000045+00', '2031-03-10 15:00:00.000045+00', '[]', false, true, 'open', NULL, NULL);
INSERT INTO public.sealed VALUES ('323af60b52ca5ff7bb37d2bb5f838a33', 1, '\xe1ee5a7fd2ae157ef87d7ccfcae68d2f1439b118e5f44b41600426a3abc287444f293aa9ccc0b7aedc4fbeeb6facb6cb94e82b8eefcc44b8edb478fa08101b00de4f7d0f0f7fd1992d20acb85ab70dce802d934b3aa78b28a388ddbb8642597bf6c6a2f1662b2ed19af230af7c607ef840d0277983114996c0f81d25832b2a6a8ada0be7679252a3a4a648f5d2ae7e3b9e7bb0536e645f02e38ccc3eabef61f6a0850e3911bd5451a40ec2f54feed7cfeded6a34b521a8c4d7fa103f8c329207276fc994de77b029bb4c5a0e6fd754926f0a74cbce4945b0407df07d721e4ffee9ec6dfc0858a3f8b6adec58813c4d97bd38cfa4d7bd55242ca15fd2101d10035a2e3f82bca3be52dcbcec50a9f15fd7b56c946dad1d0adfd6a5b86db5b334bd0e68b39c43269af56fbdd0f202384114cf2b728ea89a0d4657b85cb41234996803808f3e689f25b0159040ac70e96d163ac8a48f9b203f7ab6081b6dc5c9b073229b3334bb46dd8c10cf2df1079d2c8568e84792e3b946c2c06d96bcd6db73d62adb103d2c4ea7b1bfb3b4b373888e892e9d4073e95463986c142fda8f7d828d9c0a9d6844504fc587d0579066dc619929e9df52285b0d76adbb7820f44f7ba173e132afdc7cf8d34204c4dca75c89d8f61a4bc4b711df05ed11f12e0c26642f7a95a0aad589c2c7280cf96f379a098cf92ee50c2754c0f6b999c22d49f53d6cb081f1c66d2e692489c513b390804e5d7f8b0fd62df3219a4698375c7661582aff0ab7d2f727bdd3906b6af20f710f9f760a504f49a316c73ec670813e4c84e22e9b99ca01b469bdedf1c8a9c28b7eb31edae36c3e5b4991fb918cb09bd4cba8502b0c4a4c71dbf68e186f40afce1ae37501ae0494ee3e3f3e4316604420cf5f98eca7abcaf22205abdf2077743f7189c7ca73276a1f9c11881f9e6ffa20e9accbba1b6adf5a59913ffc14e974e5d7b0de5ed4d6e665d8aa827a0525951e1d81e3bfe852f72b2a3f4bd5c69e5bf61de8f22ddee6e04995478b8104dbd5ec6bdfd4180ddbc2285ad45490c371e4f82a52c91dcd5209372efeb637cfb0a6a0fdaa67b98ecbb56a5083bf518e894210e26098e86da2207c8396d8fce0c20278f74d45494dd5e8a0569252bced819728df61bc5e4b854fc7936cf58efb7efa5ad8fca0550bf39778143c5fdd587be9a7dba1bea4559027695b4fbfd065ad6be757265a21767795026ef8184b3b7d245404a18dff62e1f64cc13cd0693d874912788531b4dccd2a915c00f3353c95c4bf327677308d112b45a9287d900dffe65e9356c96bb150b59bc6ed811967086daff5798281575418d0b2d65869f220f7ce869302d30163a47adabda1d0fb3a6ffb792f8609b2911d8cfc14588565cf899d222f24c95bc21e515737abc369d75e170dc31d6dbe80de4a0a8e219d359f2e0c7b4287f2d7f648c834398d3ae413ed3b7eab014a827f7e89a82799c10ad08bed50c4679ab2e4fa01d9575bca8debdd38785af3f08182fb033530da6fe41bb050c2f654218e36d11e6ea248986b209f55fe2e7276ae228e265b0a458517b7ff611961488bb8ad5c6a7b9ec2661780c0959bbb3d0ab48947a65ce3d2a9436e79908927579a8308081e5d818c9966a3ff6ad7646dc760bf2a043a8b87a5630fb35de833738212bbdb4e80f5fd333cfe7e0b9c71c0e6f6dccecdd1767d5a366c4f8d3655ec0975c11cfddb304b198a49e14f37e6e1caada1d8988ae70c7c68bf67db50416e20a124dfd71a90a5294b4e0d6495e8bfe6ea339e48897cbb57234113aace64bd87c896dfd2312d4cc6743b73db33de6f64697c5ecebd278785072b201f6a1a64538c8be5bbae308d73c5ae92d1f8bdef6a51ce591bb841f6ddcc94749676342468ab75edbfd569e46f4e31f5e9be2dfc3d31428fbbe2f9895a3ea75a6e29e36dd4563532b11ce43c81899093980664a6715cbf35567819b1d282dc0da38363461b8bbc8ccc874485a67c8d05161a651a12eef97bcf40c81c70d74293355933d90481635096cf5aad00c81e13cbdfd5c2b78bcbb3f4f5f576f4bcd72c940cd9745381a1271c05daa07d90fd89ef3953bbbd32039e3148997e4b6b3017c4c6bcf8a401a1453c65ff16029149f20c7c42a0e39c7bce556b87c2cb11f49f162047159b51f5a95776ce8e68f7d3dfdeff55d01649deec4dbda75b2e57f17d1f2585f91c43d489f3b58b171958fa5ed02ff8f02cb9e8af3b4012ff9fdc72ab1bdcbc5251c135b3f387e567339d20cda3355700c3d91485e212dbb9e53bb90094b8934561669f50761f5f454a7cd92b7b1e04ad2c05593c3c09ad98850db0dad81b29b6863e7501ed235fa26bcf1522f289e40d564e3ea5b77dc7e9ec6e1101170f2e6bd186fa4d6041110a5c6448e0661e276c66a0a7e79dd15936507adc7d600707f933f3ddf786d1f476559e4ea960768a2bff3ca372ed2a3b6372c41816fea3464888a2197927b3beb1f6329a89e89f4163711e07058d8801bdff747fae4a101f89c58719dfd7d5d27d6ff74ae295805f0eb61dae21a9c7609f8ca320c833b6099835342c4fe1246e4dbeacf16285068ed3d55a5038c9ecabc3630ea65d84279c7ef175431e41cd7d29b2789795c9effb045d09760824ba74986260d278ea339cbb5d9d01195c2f44ac1f0aab38bb147ff1e5f26822f618756220ec9f891e40d3c8311a617e96a4777fde2900cd9889ebbfc071db634d5fb9c3a71875ffad006427538d5125223fadd0298b65d54fcc072c775393566bcdfc53dbecf3894938e819978f6581a25b9c4601ec944d10f0c6cad9f66a3a5266a68862d4e38277361de9552904652da601c55e42be412e12b8c8b3265150a07a842316885e9215997d2624a72b6669f39cfaf4b1017605e6436c953880a61a80d30dd07f8b', '2031-03-10 15:00:00.000051+00');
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
