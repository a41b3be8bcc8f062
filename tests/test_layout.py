"""The rules of the layout that import-linter cannot hold."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def files_with(pattern, folder):
    texts = {path: path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py")}
    return [path.name for path, text in texts.items() if re.search(pattern, text, re.MULTILINE)]


def test_helpers_are_imported_only_from_support():
    assert files_with(r"^ *(from|import) (tests\b(?!\.support\b)|\.|conftest)", "tests") == []


def test_one_module_decides_what_a_viewer_may_see():
    assert files_with(r"\bVisibility\(", "service") == ["visibility.py"]


def test_no_feature_holds_the_connection_to_redis():
    assert files_with(r"(core|store)\.database\b", "service/napoleon/features") == []
