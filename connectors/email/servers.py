"""Signed-in connections over verified TLS. Servers' own words may quote mail, so none gets out."""

import imaplib
import logging
import smtplib
import ssl
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from threading import Lock

from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from config.email import EmailSettings
from connectors.channel import ChannelError

TIMEOUT_SECONDS = 30
TOKEN_MARGIN_SECONDS = 300
MICROSOFT_SCOPE = "https://outlook.office365.com/.default"

# Below this level it logs whole mails.
logging.getLogger("imapclient").setLevel(logging.WARNING)


class Servers:
    def __init__(self, settings: EmailSettings) -> None:
        self._settings = settings
        self._token, self._token_until, self._token_lock = "", 0.0, Lock()

    @contextmanager
    def imap(self) -> Iterator[IMAPClient]:
        settings = self._settings
        with self._explained("IMAP"):
            secret = self._secret()
            client = IMAPClient(
                settings.imap_host,
                settings.imap_port,
                ssl_context=self._trust,
                timeout=TIMEOUT_SECONDS,
            )
            try:
                client.normalise_times = False
                if not settings.password:
                    client.oauth2_login(settings.login, secret)
                elif secret.isascii():
                    client.login(settings.login, secret)
                else:
                    client.plain_login(settings.login, secret)
                yield client
            finally:
                with suppress(OSError):
                    client.shutdown()

    @contextmanager
    def smtp(self) -> Iterator[smtplib.SMTP]:
        settings = self._settings
        place = settings.smtp_host, settings.smtp_port, settings.address.partition("@")[2]
        with self._explained("SMTP"):
            secret = self._secret()
            with closing(
                smtplib.SMTP_SSL(*place, timeout=TIMEOUT_SECONDS, context=self._trust)
                if settings.smtp_tls == "implicit"
                else smtplib.SMTP(*place, timeout=TIMEOUT_SECONDS)
            ) as client:
                if settings.smtp_tls == "starttls":
                    client.starttls(context=self._trust)
                client.ehlo()
                if not settings.password:
                    proof = f"user={settings.login}\1auth=Bearer {secret}\1\1"
                    # A challenge is a refusal, which waits for an empty line.
                    client.auth("XOAUTH2", lambda challenge=None: "" if challenge else proof)
                elif secret.isascii():
                    client.login(settings.login, secret)
                else:
                    raise ChannelError("SMTP needs a password of ASCII characters.")
                yield client
                # The mail is accepted by now, so a failed goodbye must not send it again.
                with suppress(OSError):
                    client.quit()

    @cached_property
    def _trust(self) -> ssl.SSLContext:
        try:
            return ssl.create_default_context(cafile=self._settings.ca_file)
        except OSError:
            raise ChannelError("email.ca_file is not a readable PEM file.") from None

    def _secret(self) -> str:
        if self._settings.password:
            return self._settings.password.get_secret_value()
        with self._token_lock:
            if time.time() >= self._token_until:
                self._token, seconds = self._new_token()
                self._token_until = time.time() + seconds - TOKEN_MARGIN_SECONDS
            return self._token

    def _new_token(self) -> tuple[str, float]:
        import httpx

        settings = self._settings
        assert settings.token_url and settings.client_secret
        form = {
            "client_id": settings.client_id,
            "client_secret": settings.client_secret.get_secret_value(),
        }
        if refresh := settings.refresh_token:
            form |= {"grant_type": "refresh_token", "refresh_token": refresh.get_secret_value()}
        else:
            form |= {"grant_type": "client_credentials", "scope": MICROSOFT_SCOPE}
        url = settings.token_url.replace("{tenant_id}", settings.tenant_id or "")
        try:
            answer = httpx.post(url, data=form, verify=self._trust, timeout=TIMEOUT_SECONDS)
            granted = answer.raise_for_status().json()
            return granted["access_token"], float(granted["expires_in"])
        except httpx.HTTPStatusError as error:
            raise ChannelError(
                f"No OAuth token was granted (HTTP {error.response.status_code}). Check "
                "email.client_id and client_secret, which expires, and tenant_id or refresh_token."
            ) from None
        except (httpx.HTTPError, ValueError, KeyError) as error:
            raise ChannelError(f"The OAuth server failed ({type(error).__name__}).") from None

    @contextmanager
    def _explained(self, server: str) -> Iterator[None]:
        where = f"Check email.{server.lower()}_host and {server.lower()}_port"
        try:
            yield
        except ssl.SSLCertVerificationError:
            advice = f"{where}, or name a private authority in email.ca_file."
            raise ChannelError(f"The {server} certificate is not trusted. {advice}") from None
        except (LoginError, smtplib.SMTPAuthenticationError):
            self._token_until = 0
            advice = "Check the password, or the OAuth app's rights to the mailbox."
            raise ChannelError(f"The {server} server refused the sign-in. {advice}") from None
        except smtplib.SMTPNotSupportedError:
            raise ChannelError(f"The SMTP server lacks STARTTLS or AUTH. {where}.") from None
        except smtplib.SMTPRecipientsRefused as error:
            raise _refusal("recipient", *next(iter(error.recipients.values()))) from None
        except smtplib.SMTPDataError as error:
            raise _refusal("mail", error.smtp_code, error.smtp_error) from None
        except smtplib.SMTPResponseException as error:
            raise ChannelError(f"The SMTP server answered {error.smtp_code}.") from None
        except (OSError, imaplib.IMAP4.error) as error:
            kind = type(error).__name__
            raise ChannelError(f"The {server} connection failed ({kind}). {where}.") from None


def _refusal(what: str, code: int, words: bytes | str) -> ChannelError:
    # Gmail gives its daily limit a permanent code, though it passes.
    over_quota = "5.4.5" in str(words)
    text = f"The SMTP server refused the {what} ({code})."
    return ChannelError(text, code >= 500 and not over_quota, 900 if over_quota else 0)
