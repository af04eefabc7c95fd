"""The `[slack]` section of the settings."""

from typing import Annotated

from pydantic import BaseModel, Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import NoDecode

from config.addresses import SERVER

TOKEN_PREFIXES = {"bot_token": "xoxb-", "app_token": "xapp-"}
ChannelId = Annotated[str, Field(pattern=r"^[CG][A-Z0-9]{2,30}$")]


class SlackSettings(BaseModel, frozen=True, extra="forbid"):
    bot_token: SecretStr
    # For Socket Mode. Without it Slack is only polled, and no button is offered.
    app_token: SecretStr | None = None
    # Where every post is read, not only those that mention the app.
    channels: Annotated[tuple[ChannelId, ...], NoDecode] = ()
    coordinators_channel: ChannelId | None = None
    # Whatever names a person's shifts goes as a sealed link and nothing more.
    link_only: bool = False
    api_url: str = Field("https://slack.com/api/", pattern=rf"{SERVER}/\S*$")

    @field_validator("bot_token", "app_token")
    @classmethod
    def _is_the_right_kind(cls, token: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        prefix = TOKEN_PREFIXES[str(info.field_name)]
        if token is not None and not token.get_secret_value().startswith(prefix):
            raise ValueError(f"this token starts with {prefix}")
        return token

    @field_validator("channels", mode="before")
    @classmethod
    def _from_a_variable(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value
