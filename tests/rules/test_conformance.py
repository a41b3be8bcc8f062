import pytest

from napoleon.rules import VARIANTS, deal, legal_moves, play
from tests.support.conformance import conformance


def test_every_deal_agrees():
    rows = conformance("deals")
    assert {row["variant"] for row in rows} == set(VARIANTS)
    for row in rows:
        assert deal(VARIANTS[row["variant"]], int(row["deal"])).to_names() == row["piles"], row["deal"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_position_agrees(variant):
    rows = [row for row in conformance("playouts") if row["variant"] == variant]
    assert rows
    for row in rows:
        position = deal(VARIANTS[variant], int(row["deal"]))
        for step in row["steps"]:
            assert sorted(legal_moves(position)) == sorted(step["legal"]), position.to_names()
            position = play(position, step["play"])
        assert position.to_names() == row["final"]
        assert position.won == row["won"]
        assert sorted(legal_moves(position)) == ([] if row["won"] else sorted(row["final_legal"]))
