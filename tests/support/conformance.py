"""The reference data that lies beside a checkout. CI requires it; elsewhere its tests are skipped."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("NAPOLEON_CONFORMANCE", Path(__file__).parents[3] / "shared" / "conformance"))


def conformance(name):
    path = FOLDER / f"{name}.jsonl"
    if not path.exists():
        if os.environ.get("NAPOLEON_REQUIRE_CONFORMANCE"):
            pytest.fail(f"the conformance data is required, and {path} is missing")
        pytest.skip(f"conformance check skipped: {path} is missing")
    return [json.loads(line) for line in path.read_text().splitlines()]
