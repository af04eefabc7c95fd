"""The `[email]` section: one mailbox, its two servers, and how to sign in to them."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, SecretStr, StringConstraints, model_validator

Address = Annotated[
    str, StringConstraints(to_lower=True, pattern=r"^[A-Za-z0-9._%+'=-]+@[A-Za-z0-9.-]+$")
]
Port = Annotated[int, Field(ge=1, le=65_535)]

PROVIDERS: dict[str, dict[str, Any]] = {
    "gmail": {
        "imap_host": "imap.gmail.com",
        "smtp_host": "smtp.gmail.com",
        "authserv_id": "mx.google.com",
        "token_url": "https://oauth2.googleapis.com/token",
        "sends_per_minute": 60,
    },
    "microsoft": {
        "imap_host": "outlook.office365.com",
        "smtp_host": "smtp.office365.com",
        "authserv_id": "mx.microsoft.com",
        "token_url": "https://login.microsoftonline.com/{tenant_id}/oauth2/v2.0/token",
        "sends_per_minute": 30,
    },
}


class EmailSettings(BaseModel, frozen=True, extra="forbid"):
    address: Address
    provider: Literal["gmail", "microsoft", "other"] = "other"
    # Where alerts go. Without it, email carries none.
    coordinator: Address | None = None

    username: str | None = None
    password: SecretStr | None = None
    tenant_id: str | None = Field(default=None, pattern=r"^[A-Za-z0-9.-]+$")
    client_id: str | None = None
    client_secret: SecretStr | None = None
    refresh_token: SecretStr | None = None
    token_url: str | None = Field(default=None, pattern=r"^https://\S+$")

    imap_host: str = Field(min_length=1)
    imap_port: Port = 993
    folder: str = "INBOX"
    smtp_host: str = Field(min_length=1)
    smtp_port: Port = 587
    smtp_tls: Literal["starttls", "implicit"] = "starttls"
    # For servers whose certificates come from a private authority.
    ca_file: Path | None = None
    # The name with which the provider signs its `Authentication-Results` header.
    authserv_id: str | None = None

    poll_seconds: float = Field(default=30, ge=0.1, le=600)
    sends_per_minute: int = Field(default=600, ge=6)
    replies_per_sender_hour: int = Field(default=20, ge=1)

    @property
    def login(self) -> str:
        return self.username or self.address

    @model_validator(mode="before")
    @classmethod
    def _with_presets(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        tls = {"smtp_tls": "implicit"} if str(given.get("smtp_port")) == "465" else {}
        return PROVIDERS.get(str(given.get("provider")), {}) | tls | given

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        has_app = self.client_id and self.client_secret
        if self.provider == "microsoft":
            if self.password or not (has_app and self.tenant_id):
                raise ValueError("Microsoft needs tenant_id, client_id, client_secret, no password")
        elif not (self.password or (has_app and self.refresh_token and self.token_url)):
            raise ValueError("set password, or for Gmail client_id, client_secret, refresh_token")
        if self.coordinator == self.address:
            raise ValueError("coordinator must not be the mailbox's own address")
        return self
