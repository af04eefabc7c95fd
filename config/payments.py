"""The `[payments]` section of the settings."""

from typing import Literal

from pydantic import BaseModel, Field, SecretStr


class PaymentSettings(BaseModel, frozen=True, extra="forbid"):
    provider: Literal["stripe", "razorpay"]
    secret_key: SecretStr = Field(min_length=1)
    # Razorpay's key has two parts.
    key_id: str = ""
    # Without it every webhook is refused, and payments are found only by asking.
    webhook_secret: SecretStr | None = Field(None, min_length=1)
    # Where a buyer lands after paying.
    return_url: str | None = Field(None, pattern=r"^https://\S+$")
    timeout_seconds: float = Field(10, gt=0, le=20)
    # The key goes to this address, so only loopback may do without TLS.
    api_url: str | None = Field(None, pattern=r"^(https://[^\s/@]+|http://127\.0\.0\.1:\d+)$")
