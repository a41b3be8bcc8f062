"""Variants and deal numbers in requests, read with the protocol's error codes."""

from napoleon.protocol.errors import Code
from napoleon.rules import NotationError, Variant, parse_deal, parse_variant
from napoleon.runtime.errors import Refusal


def variant_named(text: str, code: Code = "bad_request") -> Variant:
    try:
        return parse_variant(text)
    except NotationError as error:
        raise Refusal(code, str(error)) from None


def deal_number(text: str | None) -> int | None:
    try:
        return None if text is None else parse_deal(text)
    except NotationError as error:
        raise Refusal("bad_request", str(error)) from None
