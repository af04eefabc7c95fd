from sqlalchemy import MetaData, select


def rows_in(database):
    """Each table's rows in order, by the columns that the database itself declares."""
    with database.connect() as connection:
        (found := MetaData()).reflect(connection)
        return {
            name: connection.execute(select(table).order_by(*table.primary_key)).mappings().all()
            for name, table in found.tables.items()
            if name != "shiftlock_version"
        }
