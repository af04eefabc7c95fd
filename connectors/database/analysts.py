"""A PostgreSQL role that can read the reports, and no table."""

import re

from sqlalchemy import (
    exc,
    text,
)

from connectors.database import tables as t
from connectors.database.engine import Lock
from connectors.database.store import Store
from connectors.database.views import VIEWS
from domain.errors import ShiftlockError


def grant_views(store: Store, role: str) -> None:
    if store.file:
        raise ShiftlockError("SQLite has no roles. Give analysts an export, or use PostgreSQL.")
    if not re.fullmatch(r"(?!pg_|public$)[a-z_][a-z0-9_]{0,62}", role):
        raise ShiftlockError("Name the role in lower-case letters, digits and _, such as analysts.")
    reaches_a_table = text("""
        SELECT bool_or(has_table_privilege(:role, name, 'DELETE, TRUNCATE')
            OR has_any_column_privilege(:role, name, 'SELECT, INSERT, UPDATE'))
        FROM unnest(CAST(:tables AS text[])) AS name""")
    named = {"role": role, "tables": list(t.metadata.tables)}
    try:
        with store.locked(Lock.LANE) as connection:
            quote = connection.dialect.identifier_preparer.quote_identifier
            if not connection.scalar(text("SELECT 1 FROM pg_roles WHERE rolname = :role"), named):
                connection.exec_driver_sql(f"CREATE ROLE {quote(role)} NOLOGIN")
            if connection.scalar(reaches_a_table, named):
                raise ShiftlockError(f"{role} can already reach the tables. Name a new role.")
            schema = quote(connection.scalar(text("SELECT current_schema()")))
            views = ", ".join(view.name for view in VIEWS)
            connection.exec_driver_sql(f"GRANT USAGE ON SCHEMA {schema} TO {quote(role)}")
            connection.exec_driver_sql(f"GRANT SELECT ON {views} TO {quote(role)}")
    except exc.ProgrammingError as error:
        cause = str(error.orig).partition("\n")[0]
        raise ShiftlockError(
            f"PostgreSQL said: {cause}. Have its owner run CREATE ROLE {role}, then try again."
        ) from None
