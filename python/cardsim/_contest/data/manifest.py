"""Read and write the manifest, which says what each case of a plain folder is for."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cardsim._arguments import shown, some_of
from cardsim._contest.data.listing import MANIFEST, Listing, plain_text
from cardsim._contest.subtask import Subtask
from cardsim._contest.suite import Case, Suite
from cardsim._errors import FormatError

_FORMAT = 1
_KINDS = {str: "text", int: "a whole number", list: "a list", type(None): "null"}


def manifest_of(suite: Suite, nested: Mapping[str, list[str]]) -> bytes:
    """The file for a new folder."""
    content = {
        "format": _FORMAT,
        "problem": suite.problem.name,
        "seed": suite.seed,
        "generator": suite.generator,
        "subtasks": [{"name": each.name, "score": each.score} for each in suite.problem.subtasks],
        "cases": [],
    }
    return extended(content, suite, nested)


def listed_files(folder: Path) -> list[Path]:
    """The files in `folder` that its manifest lists, if that is one of ours."""
    try:
        cases = _named(_parse(plain_text((folder / MANIFEST).read_bytes())), "case")
    except (OSError, ValueError, RecursionError):
        return []
    return [p for p in folder.iterdir() if p.stem in cases and p.suffix in (".in", ".ans")]


def read_manifest(listing: Listing) -> dict[str, Any]:
    """Return the folder's manifest, empty if it has none. Every case in it must be there."""
    if MANIFEST not in listing.names:
        return {}
    with listing.opened(MANIFEST) as text:
        try:
            manifest = _parse(text)
        except (ValueError, RecursionError) as error:
            reason = f"not a manifest that cardsim can read ({error}); mend or remove it"
            raise FormatError(reason) from None
        present = {each.name for each in listing.pairs}
        if missing := [name for name in _named(manifest, "case") if name not in present]:
            raise FormatError(
                f"case {some_of(missing)} is in the manifest, but its input is missing; "
                "restore the file, or take the case out of the manifest"
            )
    return manifest


def extended(
    content: dict[str, Any], more: Iterable[Case], nested: Mapping[str, list[str]]
) -> bytes:
    """The file with `more` cases. What others have put in it stays."""
    new = [
        {"name": c.name, "subtask": c.subtask, "purpose": c.purpose}
        | ({"counts_for": nested[c.name]} if c.name in nested else {})
        for c in more
    ]
    content = {**content, "cases": content["cases"] + new}
    # NumPy's integers become plain ones, and a lone surrogate becomes its JSON escape.
    text = json.dumps(content, indent=2, ensure_ascii=False, default=int)
    return f"{text}\n".encode(errors="backslashreplace")


def subtasks_in(content: dict[str, Any]) -> tuple[Subtask, ...]:
    """The manifest's subtasks, which have only names and scores."""
    return tuple(
        Subtask(name, _field(entry, "score", int, of=f"subtask {name!r}"))
        for name, entry in _named(content, "subtask").items()
    )


def _parse(text: str) -> dict[str, Any]:
    """The JSON of a manifest, or a `ValueError` that says which part of it is wrong."""
    content: dict[str, Any] = json.loads(text)
    if (version := _field(content, "format", int)) != _FORMAT:
        raise ValueError(f"its format is {shown(version)}, not {_FORMAT}")
    if not (subtasks := [each.name for each in subtasks_in(content)]):
        raise ValueError("it has no subtasks")
    for name, entry in _named(content, "case").items():
        subtask = _field(entry, "subtask", str, type(None), of=f"case {name}")
        if "counts_for" in entry:
            _field(entry, "counts_for", list, of=f"case {name}")
        for each in (subtask, *entry.get("counts_for", ())):
            if each not in (None, *subtasks):
                raise ValueError(f"case {name} is in the unknown subtask {shown(each)}")
        _field(entry, "purpose", str, of=f"case {name}")
    for key in ("seed", "generator"):
        if key in content:
            _field(content, key, int, type(None))
    _field(content, "problem", str)
    return content


def _named(content: Any, noun: str) -> dict[str, Any]:
    """The manifest's subtasks or cases, by their names."""
    entries = _field(content, f"{noun}s", list)
    names = [_field(entry, "name", str, of=f"{noun} {n}") for n, entry in enumerate(entries, 1)]
    for name, times in Counter(names).items():
        if times > 1:
            raise ValueError(f"{noun} {name!r} is listed {times} times")
    return dict(zip(names, entries, strict=True))


def _field(entry: Any, key: str, *kinds: type, of: str = "the manifest") -> Any:
    if not isinstance(entry, dict) or key not in entry:
        raise ValueError(f"{of} has no {key!r}")
    if type(entry[key]) not in kinds:
        wanted = " or ".join(_KINDS[kind] for kind in kinds)
        found = "null" if entry[key] is None else shown(entry[key])
        raise ValueError(f"the {key!r} of {of} must be {wanted}, not {found}")
    return entry[key]
