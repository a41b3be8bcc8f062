"""Compares what a server says now with what was recorded."""

import re

BLANK = re.compile(r"<(?:id|token|name|code|cursor)\d+>")
TIMES = {"now", "at", "ms", "best_ms", "started_at", "created_at", "starts_at", "ends_at", "closes_at"}
TIMES |= {"added_at", "expires_at", "joins_until", "since"}


def require_match(recorded, actual, known, path="$"):
    """Fields may be added, and times may differ. Nothing else may.

    A blank such as `<id3>` matches any text the first time, which is noted in `known`, and then only that.
    """
    if isinstance(recorded, dict):
        assert isinstance(actual, dict), f"{path} is {actual!r}"
        for name, value in recorded.items():
            assert name in actual, f"{path}.{name} is missing"
            if name in TIMES and type(value) is int:
                assert type(actual[name]) is int, f"{path}.{name} is {actual[name]!r}"
            else:
                require_match(value, actual[name], known, f"{path}.{name}")
    elif isinstance(recorded, list):
        assert isinstance(actual, list) and len(actual) == len(recorded), f"{path} is {actual!r}"
        for index, (one, other) in enumerate(zip(recorded, actual, strict=True)):
            require_match(one, other, known, f"{path}[{index}]")
    else:
        if isinstance(recorded, str) and BLANK.fullmatch(recorded):
            assert isinstance(actual, str) and actual, f"{path} is {actual!r}"
            recorded = known.setdefault(recorded, actual)
        elif isinstance(recorded, str):
            recorded = fill(recorded, known)
        assert (type(actual), actual) == (type(recorded), recorded), f"{path} is {actual!r}, not {recorded!r}"


def without_additions(actual, recorded):
    """`actual`, less the fields that `recorded` lacks, for an exact comparison."""
    if isinstance(actual, dict) and isinstance(recorded, dict):
        return {name: without_additions(actual[name], recorded[name]) for name in recorded if name in actual}
    if isinstance(actual, list) and isinstance(recorded, list) and len(actual) == len(recorded):
        return list(map(without_additions, actual, recorded))
    return actual


def fill(text, known):
    return BLANK.sub(lambda blank: known[blank[0]], text)
