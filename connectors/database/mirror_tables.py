"""The tables that are used while HubSpot is the record."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from connectors.database import tables


class LinkRow(SQLModel, table=True):
    """`link` holds the whole as JSON; the other columns are there to be searched."""

    __tablename__ = "hubspot_links"

    shift_id: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    record_id: str | None = Field(index=True)
    due: bool = Field(index=True)
    troubled: bool = Field(index=True)
    waiting_since: datetime | None = Field(index=True)
    version: str
    link: str


class ParcelRow(SQLModel, table=True):
    """Notices that join the outbox once HubSpot shows the change that they tell of."""

    __tablename__ = "hubspot_parcels"

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    message_id: int | None
    parcel: str


metadata = tables.metadata
links = metadata.tables["hubspot_links"]
parcels = metadata.tables["hubspot_parcels"]
