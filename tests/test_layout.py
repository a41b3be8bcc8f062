import re
from pathlib import Path


def test_helpers_are_imported_only_from_support():
    stray = re.compile(r"^ *(?:from|import) (?:tests\b(?!\.support\b)|\.|conftest).*", re.MULTILINE)
    found = {path: stray.findall(path.read_text("utf-8")) for path in Path(__file__).parent.rglob("*.py")}
    assert not {path: lines for path, lines in found.items() if lines}
