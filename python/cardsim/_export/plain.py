"""NAME.in and NAME.ans, and a manifest that says what each case is for."""

from __future__ import annotations

import json
from pathlib import Path

from cardsim._definition.cases import SuiteBase
from cardsim._export.contents import Contents
from cardsim._export.package import Package

_MANIFEST = "manifest.json"
_VERSION = 1


def package(suite: SuiteBase, contents: Contents) -> Package:
    result = Package(proven=_listed)
    for case in suite:
        result.add_case(case.name, case, "ans")
    manifest = {
        "format": _VERSION,
        "problem": suite.problem.name,
        "seed": suite.seed,
        "generator": suite.generator,
        "subtasks": [{"name": each.name, "score": each.score} for each in suite.problem.subtasks],
        "cases": [{"name": c.name, "subtask": c.subtask, "purpose": c.purpose} for c in suite],
    }
    # NumPy's integers become plain ones, and a lone surrogate becomes its JSON escape.
    text = json.dumps(manifest, indent=2, ensure_ascii=False, default=int)
    result.files[_MANIFEST] = f"{text}\n".encode(errors="backslashreplace")
    return result


def _listed(folder: Path) -> list[Path]:
    """The files in `folder` that its manifest lists, if that is one of ours."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        cases = manifest["cases"] if manifest["format"] == _VERSION else []
        names = {f"{case['name']}.{suffix}" for case in cases for suffix in ("in", "ans")}
    except (OSError, ValueError, KeyError, TypeError):
        return []
    return [path for path in folder.iterdir() if path.name in names]
