"""A short run of the fault test, and proof that its checker notices what it is there to notice."""

import asyncio
import copy

import pytest

from tests.support.faults.breaches import BREACHES
from tests.support.faults.checker import check
from tests.support.faults.injector import KINDS, KINDS_BY_SET_UP, schedule
from tests.support.faults.run import figures, run
from tests.support.postgres import find_programs


@pytest.mark.skipif(not find_programs(), reason="PostgreSQL is not installed")
@pytest.mark.timeout(400)
@pytest.mark.parametrize("set_up", ["replica", "cluster"])
def test_one_fault_of_every_kind_breaks_no_promise_and_planted_breaches_are_caught(tmp_path, set_up):
    faults = schedule(1, len(KINDS_BY_SET_UP[set_up]), KINDS_BY_SET_UP[set_up])
    evidence, tracebacks = asyncio.run(run(tmp_path, faults=faults, seed=1, set_up=set_up, node_count=2))
    assert check(evidence) + tracebacks == []
    counted = figures(evidence)
    assert counted["commands sent more than once"] and counted["races"] and counted["daily attempts"]
    assert counted["matches"]
    assert evidence.archivings and evidence.wakings

    for plant, promise in BREACHES.items():
        plant(doctored := copy.deepcopy(evidence))
        assert promise in {problem.partition(":")[0] for problem in check(doctored)}, plant.__name__


def test_a_seed_names_one_schedule_and_each_round_has_every_kind():
    assert schedule(1, 50, KINDS) == schedule(1, 50, KINDS) != schedule(2, 50, KINDS)
    assert sorted(fault.kind for fault in schedule(1, len(KINDS), KINDS)) == sorted(KINDS)
