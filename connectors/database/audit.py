"""Checks the stored data against the promises. Each query finds the rows that break one."""

import re

from sqlalchemy import Connection, text

from connectors.database.setup import MIGRATIONS
from connectors.database.store import Store

MAX_SHOWN = 20
BREACHES = {
    "{0} is on two overlapping shifts: {1} and {2}": """
        SELECT email, earlier, shift_id FROM (
            SELECT holder, shift_id, starts_at,
                lag(shift_id) OVER run AS earlier, lag(ends_at) OVER run AS earlier_end
            FROM seats WHERE holder IS NOT NULL
            WINDOW run AS (PARTITION BY holder ORDER BY starts_at)
        ) AS runs JOIN people ON people.id = holder WHERE earlier_end > starts_at""",
    "A seat of {0} does not have its shift's times": """
        SELECT shift_id FROM seats LEFT JOIN shifts ON shifts.id = shift_id
        WHERE shifts.id IS NULL OR shifts.starts_at <> seats.starts_at
            OR shifts.ends_at <> seats.ends_at""",
    "{0} {2} {1}, but the history says otherwise": """
        SELECT coalesce(email, 'Someone unknown'), shift_id,
            CASE WHEN balance < 0 THEN 'holds' ELSE 'does not hold' END
        FROM (
            SELECT person_id, shift_id, sum(n) AS balance FROM (
                SELECT person_id, shift_id, CASE kind WHEN 'assigned' THEN 1 ELSE -1 END AS n
                FROM history WHERE kind IN ('assigned', 'released')
                UNION ALL SELECT holder, shift_id, -1 FROM seats WHERE holder IS NOT NULL
            ) AS entries GROUP BY person_id, shift_id HAVING sum(n) <> 0
        ) AS balances LEFT JOIN people ON people.id = person_id""",
    "Message {0} was answered yes, but changed nothing": """
        SELECT id FROM inbox WHERE outcome = 'confirmed' EXCEPT SELECT message_id FROM history""",
    "Message {0} changed a seat, but was not answered yes": """
        SELECT message_id FROM history WHERE message_id IS NOT NULL
        EXCEPT SELECT id FROM inbox WHERE outcome = 'confirmed'
        EXCEPT SELECT message_id FROM hubspot_parcels""",
    "Message {0} is decided, but its answer is lost": """
        SELECT id FROM inbox WHERE outcome IS NOT NULL AND reply IS NULL
        EXCEPT SELECT message_id FROM checkouts WHERE state = 'opening'
        EXCEPT SELECT message_id FROM hubspot_parcels""",
    "Message {0} was a claim, but no attempt is logged": """
        SELECT id FROM inbox WHERE outcome IN ('confirmed', 'taken')
        EXCEPT SELECT message_id FROM attempts""",
    "Message {0} has {1} replies": """
        SELECT inbox.id, count(outbox.id) FROM inbox
        LEFT JOIN outbox ON message_id = inbox.id AND kind = 'reply'
        WHERE reply <> '' GROUP BY inbox.id HAVING count(outbox.id) <> 1""",
    "Message {0} was passed over for a later one": """
        SELECT id FROM inbox WHERE outcome IS NULL
            AND id < (SELECT max(id) FROM inbox WHERE outcome IS NOT NULL)""",
    "Payment {0} has no seat, no refund and no open exception": """
        SELECT id FROM payments AS p WHERE NOT CASE state
            WHEN 'seated' THEN EXISTS (
                SELECT 1 FROM seats WHERE shift_id = p.shift_id AND holder = p.holder)
            WHEN 'refunding' THEN due_at IS NOT NULL AND refund_key || refund_id <> ''
            WHEN 'refunded' THEN refund_id <> '' AND refund_state = 'succeeded'
            WHEN 'settled' THEN EXISTS (
                SELECT 1 FROM history WHERE shift_id = p.shift_id AND note = p.id || ' is settled')
            ELSE state = 'exception' END""",
    "One seat of {0} has {1} payments": """
        SELECT shift_id, count(*) FROM payments WHERE state = 'seated'
        GROUP BY shift_id, holder HAVING count(*) > 1""",
    "Payment {0} was reported by the provider, but is not recorded": """
        SELECT charge FROM payment_events AS e JOIN checkouts ON key = checkout_key
        WHERE applied_at IS NOT NULL AND charge IS NOT NULL EXCEPT SELECT id FROM payments""",
}
GUARDS = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger'",
    "postgresql": """
        SELECT tgname FROM pg_trigger WHERE tgrelid = 'seats'::regclass AND tgenabled <> 'D'
        UNION SELECT conname FROM pg_constraint WHERE conrelid = 'seats'::regclass""",
}


def breaches(store: Store) -> list[str]:
    with store.connect() as connection:
        return _missing_guards(connection) + [
            sentence.format(*row)
            for sentence, query in BREACHES.items()
            for row in connection.execute(text(f"{query} LIMIT {MAX_SHOWN}"))
        ]


def _missing_guards(connection: Connection) -> list[str]:
    dialect = connection.dialect.name
    lock = (MIGRATIONS / f"lock.{dialect}.sql").read_text("utf-8")
    present = set(connection.scalars(text(GUARDS[dialect])))
    guards = re.findall(r"(?:CREATE TRIGGER|ADD CONSTRAINT) (\w+)", lock)
    return [f"The database has lost its guard {name}" for name in guards if name not in present]
