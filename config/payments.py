"""The `[payments]` section of the settings."""

import re
from typing import Literal

from pydantic import BaseModel, Field, SecretStr, model_validator

from config.addresses import SERVER


class PaymentSettings(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    provider: Literal["stripe", "razorpay"]
    secret_key: SecretStr = Field(min_length=1)
    # Razorpay's key has two parts.
    key_id: str = ""
    # Without it every webhook is refused, and payments are found only by asking.
    webhook_secret: SecretStr | None = Field(None, min_length=1)
    # Where a buyer lands after paying. Stripe has no page of its own for that.
    return_url: str | None = Field(None, pattern=r"^https://\S+$")
    timeout_seconds: float = Field(10, gt=0, le=20)
    api_url: str | None = Field(None, pattern=rf"{SERVER}$")

    @model_validator(mode="after")
    def _can_work(self) -> "PaymentSettings":
        key, signing = self.secret_key.get_secret_value(), self.webhook_secret
        if not re.fullmatch(r"[!-~]+", key):
            raise ValueError("copy secret_key alone, with no spaces")
        if self.provider == "razorpay":
            if not re.fullmatch(r"rzp_(test|live)_\w+", self.key_id, re.ASCII):
                raise ValueError("Razorpay needs key_id, which starts rzp_test_ or rzp_live_")
        elif not re.match(r"[sr]k_(test|live)_", key):
            raise ValueError("Stripe's secret_key starts sk_test_, sk_live_, rk_test_ or rk_live_")
        elif signing and not re.fullmatch(r"whsec_[!-~]+", signing.get_secret_value()):
            raise ValueError("Stripe's webhook_secret starts whsec_, and has no spaces")
        elif not self.return_url:
            raise ValueError("Stripe needs return_url, the page that a buyer sees after paying")
        return self
