"""The lobby still imports the polled topic by its former name."""

from napoleon.live.polled import PolledTopic

Snapshot = PolledTopic
