"""Addresses and credentials: `shiftlock.toml` in the home folder, under the environment."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from config.email import EmailSettings
from config.hubspot import HubSpotSettings
from config.payments import PaymentSettings
from config.slack import SlackSettings
from domain.errors import ShiftlockError
from domain.messages import faults

FILE_NAME = "shiftlock.toml"
EXAMPLE = Path(__file__).with_name("shiftlock.example.toml")
ModuleName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SHIFTLOCK_",
        env_ignore_empty=True,
        env_nested_delimiter="_",
        env_nested_max_split=1,
        frozen=True,
    )

    home: Path
    database_url: SecretStr | None = None
    batch_size: int = Field(default=500, ge=1, le=5_000)
    keep_text_days: int = Field(default=90, ge=1, le=36_500)

    api_token: SecretStr | None = Field(default=None, min_length=1)

    # Where staff reach the sealed links, such as https://shifts.example.com.
    public_url: str | None = Field(default=None, pattern=r"^https://[^\s/?#@]+(/[^\s?#]*)?$")

    slack: SlackSettings | None = None
    email: EmailSettings | None = None
    # For each further channel, its module's name in `connectors` and its own settings.
    channels: dict[ModuleName, dict[str, Any]] = Field(default={}, repr=False)
    hubspot: HubSpotSettings | None = None
    payments: PaymentSettings | None = None

    model: str | None = None
    model_url: str | None = None
    model_key: SecretStr | None = None
    model_calls_at_once: int = Field(default=16, ge=1, le=256)
    model_calls_per_sender_hour: int = Field(default=20, ge=1)
    reading_seconds: float = Field(default=10, gt=0, le=600)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_settings(shared: Mapping[str, Any] | None = None) -> Settings:
    """`shared` holds what a Secret block gives every worker. The file overrides it."""
    home = Path(os.environ.get("SHIFTLOCK_HOME") or user_data_path("shiftlock", appauthor=False))
    home = home.expanduser().absolute()
    file = home / FILE_NAME
    try:
        saved: dict[str, Any] = tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
        return Settings(**{**(shared or {}), **saved, "home": home}).model_copy(
            update={"home": home}
        )
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ShiftlockError(f"{file} is not valid TOML: {error}") from None
    except ValidationError as error:
        strays = (fault["loc"] for fault in error.errors() if fault["type"] == "extra_forbidden")
        misplaced = [str(place[-1]) for place in strays if place[-1] in Settings.model_fields]
        hint = f". Move {misplaced[0]} above the first section." if misplaced else ""
        why = f"A setting in {file} or the environment: {faults(error)}{hint}"
        raise ShiftlockError(why) from None
