"""The statements and stand-alone programs in each game's materials/ folder.

They are data: nothing imports them. A line that ends in ``# only: NAME`` is for that problem alone.
"""

from __future__ import annotations

import re
from importlib.resources import files


def bundled(package: str, file: str, problem: str) -> str:
    """The text of a game's file, as it is for the built-in problem with this name."""
    text = (files(package) / "materials" / file.replace("-", "_")).read_text(encoding="utf-8")
    return re.sub(r".*  # only: .*\n", "", text.replace(f"  # only: {problem}\n", "\n"))
