"""The kernel's log and outbox, in Redis."""
