"""Asks any OpenAI-compatible server to translate messages, side by side."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import lru_cache

from openai import OpenAI, OpenAIError
from pydantic import SecretStr

from config.settings import Settings
from domain.reading.translation import Translation

log = logging.getLogger(__name__)
MAX_ANSWER_TOKENS = 400


class ModelFailed(Exception):
    """Names the kind of failure alone: the SDK's own errors quote the message."""


@lru_cache(maxsize=2)
def _client(url: str | None, key: SecretStr | None, seconds: float) -> OpenAI:
    return OpenAI(
        # A local server needs no key, but the SDK insists on one.
        api_key=key.get_secret_value() if key else os.environ.get("OPENAI_API_KEY") or "none",
        base_url=url,
        timeout=seconds,
        max_retries=0,
    )


def translate(settings: Settings, instructions: str, text: str) -> Translation | None:
    """None if the model refuses."""
    client = _client(settings.model_url, settings.model_key, settings.reading_seconds * 0.8)
    try:
        completion = client.chat.completions.parse(
            model=settings.model or "",
            messages=[
                {"role": "system", "content": instructions},
                {"role": "user", "content": text},
            ],
            response_format=Translation,
            max_completion_tokens=MAX_ANSWER_TOKENS,
            store=False,
        )
        return completion.choices[0].message.parsed
    # A server that is only nearly compatible trips the SDK up with the last three.
    except (
        OpenAIError,
        ValueError,
        TypeError,
        AttributeError,
        IndexError,
    ) as error:
        raise ModelFailed(type(error).__name__) from None


def translate_all(
    settings: Settings, instructions: str, texts: Sequence[str]
) -> list[Translation | None]:
    """None for each text that gets no usable answer in time."""

    def attempt(text: str) -> Translation | None:
        try:
            return translate(settings, instructions, text)
        except ModelFailed as error:
            log.warning("The model failed (%s), so a message goes to review.", error)
            return None

    pool = ThreadPoolExecutor(settings.model_calls_at_once)
    calls = [pool.submit(attempt, text) for text in texts]
    # The SDK's timeout is for each read, so a server that trickles needs this one too.
    done, _ = wait(calls, timeout=settings.reading_seconds * 0.9)
    pool.shutdown(wait=False, cancel_futures=True)
    return [call.result() if call in done else None for call in calls]
