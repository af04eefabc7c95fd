"""Email: requests come in by IMAP, and notices go out by SMTP."""

from connectors.email.channel import EmailChannel as open_channel

__all__ = ["open_channel"]
