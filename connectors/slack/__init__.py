"""Slack as a channel."""

from connectors.slack.channel import open_channel

__all__ = ["open_channel"]
