"""The fault test: `python -m tests.faults.run --help`. See docs/faults.md."""

import sys

from tests.support.faults.run import main

sys.exit(main())
