"""Stopping an admin command part of the way."""


class Interrupted(Exception):
    pass


def interrupt_at(stage, batches=1):
    def progress(label, total):
        remaining = iter(range(batches - 1))

        def advance(done):
            if label == stage and next(remaining, None) is None:
                raise Interrupted

        return advance

    return progress
