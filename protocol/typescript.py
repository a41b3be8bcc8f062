"""Prints the browser's types. `make schemas` saves them, and a test fails if the saved ones are stale."""

import json
import subprocess
from pathlib import Path

from napoleon.protocol.schemas import json_schema

if __name__ == "__main__":
    command = [
        str(Path(__file__).parents[1] / "node_modules/.bin/json2ts"),
        "--additionalProperties=false",
        "--style.printWidth=110",
        "--bannerComment=// Generated from protocol/ by `make schemas`. No browser loads this file.",
    ]
    subprocess.run(command, input=json.dumps(json_schema()), text=True, check=True)
