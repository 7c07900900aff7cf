"""Run one wrong solution as a program, from standard input to standard output."""

import os
import sys

# Running a folder puts that folder on the path, but the package is found in its parent.
sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

from wrong import WRONG  # noqa: E402

if len(sys.argv) != 3 or sys.argv[1] not in WRONG:
    sys.exit(f"usage: python tests/wrong PROBLEM NAME\nproblems: {', '.join(WRONG)}")
_, problem, name = sys.argv
if name not in WRONG[problem]:
    sys.exit(f"{problem} has no mistake {name!r}; it has {', '.join(WRONG[problem])}")
sys.stdout.write(WRONG[problem][name](sys.stdin.read()))
