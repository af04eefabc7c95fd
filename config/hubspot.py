"""The `[hubspot]` section of the settings."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, SecretStr, field_validator, model_validator

from config.addresses import SERVER

APPOINTMENTS = "0-421"
FieldName = Literal["marked", "holder", "seat", "name", "role", "location", "start", "end"]
PropertyName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,99}$")]


class HubSpotSettings(BaseModel, frozen=True, extra="forbid"):
    service_key: SecretStr
    object_type: str = Field(APPOINTMENTS, pattern=rf"^({APPOINTMENTS}|2-\d+)$")
    # Properties that the account already has, to be used in place of ours.
    properties: dict[FieldName, PropertyName] = {}
    calls_per_ten_seconds: int = Field(100, ge=5)
    # The wait between a write and the read that verifies it.
    beat_seconds: float = Field(0.5, ge=0, le=10)
    timeout_seconds: float = Field(10, gt=0, le=30)
    api_url: str = Field("https://api.hubapi.com", pattern=rf"{SERVER}$")

    @property
    def names(self) -> dict[str, str]:
        """HubSpot's property for each of our fields."""
        ours = ("holder", "seat", "name", "role", "location", "start", "end")
        names = {field: f"shiftlock_{field}" for field in ours}
        if self.object_type == APPOINTMENTS:
            names |= {field: f"hs_appointment_{field}" for field in ("name", "start", "end")}
        names |= {"marked": "shiftlock_is_shift", "owner": "hubspot_owner_id"}
        return names | {str(field): name for field, name in self.properties.items()}

    @field_validator("service_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr) -> SecretStr:
        if not key or not all("!" <= letter <= "~" for letter in key.get_secret_value()):
            raise ValueError("copy the key alone, with no spaces")
        return key

    @model_validator(mode="after")
    def _each_property_once(self) -> "HubSpotSettings":
        if len(set(self.names.values())) < len(self.names):
            raise ValueError("each field needs a property of its own")
        return self
