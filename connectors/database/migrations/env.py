from alembic import context

from connectors.database import payment_tables  # noqa: F401
from connectors.database.mirror_tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    # The database may be shared with another program that uses Alembic.
    version_table="shiftlock_version",
)
context.run_migrations()
