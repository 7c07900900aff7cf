"""Read and write the manifest, which says what each case of a plain folder is for."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import NoneType
from typing import Any

from cardsim import _migrations
from cardsim._arguments import shown, some_of
from cardsim._contest.data.listing import MANIFEST, Listing
from cardsim._contest.ledger import Ledger
from cardsim._contest.model.cases import Case, Cases
from cardsim._errors import FormatError
from cardsim._source import plain_text

CountsFor = Callable[[Case], Sequence[str]]

_FORMAT = 2
_KINDS = {str: "text", int: "a whole number", list: "a list", NoneType: "null"}


def manifest_of(suite: Cases, counts_for: CountsFor) -> bytes:
    """The manifest of a new folder."""
    content = {
        "format": _FORMAT,
        "problem": suite.problem.name,
        "seed": suite.seed,
        "version": suite.version,
        "subtasks": [{"name": each.name, "score": each.score} for each in suite.problem.subtasks],
        "cases": [],
    }
    return extended(content, suite, counts_for)


def extended(content: dict[str, Any], more: Iterable[Case], counts_for: CountsFor) -> bytes:
    """A manifest with `more` cases. Any keys that others have added to it stay."""
    new = [
        {
            "name": case.name,
            "subtask": case.subtask,
            "purpose": case.purpose,
            "counts_for": counts_for(case),
            "is_hardened": case.is_hardened,
            **({"left_out_of": case.left_out_of} if case.left_out_of else {}),
        }
        for case in more
    ]
    content = {**content, "cases": content["cases"] + new}
    # NumPy's integers become plain ones, and a lone surrogate becomes its JSON escape.
    text = json.dumps(content, indent=2, ensure_ascii=False, default=int)
    return f"{text}\n".encode(errors="backslashreplace")


def case_of(entry: dict[str, Any], text: str, answer: str) -> Case:
    """The case that an entry of a manifest describes."""
    described = entry["subtask"], entry["purpose"], entry["is_hardened"]
    left_out_of = tuple(map(str, entry.get("left_out_of", ())))
    return Case(entry["name"], text, answer, *described, left_out_of)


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
        missing = [each["name"] for each in manifest["cases"] if each["name"] not in present]
        if missing:
            raise FormatError(
                f"case {some_of(missing)} is in the manifest, but its input is missing; "
                "restore the file, or take the case out of the manifest"
            )
    return manifest


def ledger_of_plain(folder: Path) -> Ledger:
    """What a folder's manifest says that cardsim wrote there, if it is one of ours."""
    try:
        entries = _parse(plain_text((folder / MANIFEST).read_bytes()))["cases"]
    except (OSError, ValueError, RecursionError):
        return Ledger([], {})
    files = [each["name"] + suffix for each in entries for suffix in (".in", ".ans")]
    hardened = {each["name"] + ".in": each["purpose"] for each in entries if each["is_hardened"]}
    return Ledger([MANIFEST, *files], hardened)


def _parse(text: str) -> dict[str, Any]:
    """The JSON of a manifest, or a `ValueError` that says which part of it is wrong."""
    content: dict[str, Any] = json.loads(text)
    version = _field(content, "format", int)
    if version not in range(1, _FORMAT + 1):
        raise ValueError(f"its format is {shown(version)}, and this cardsim reads up to {_FORMAT}")
    _field(content, "problem", str)
    _field({"seed": None} | content, "seed", int, NoneType)
    _field({"version": None} | content, "version", str, NoneType)
    entries = {}
    for number, entry in enumerate(_field(content, "cases", list), 1):
        name = _field(entry, "name", str, of=f"case {number}")
        if name in entries:
            raise ValueError(f"case {name!r} is listed twice")
        case = f"case {name}"
        _field(entry, "subtask", str, NoneType, of=case)
        _field(entry, "purpose", str, of=case)
        _field({"left_out_of": []} | entry, "left_out_of", list, of=case)
        entries[name] = _migrations.case_entry(entry)
    return content | {"cases": list(entries.values())}


def _field(entry: Any, key: str, *kinds: type, of: str = "the manifest") -> Any:
    if not isinstance(entry, dict) or key not in entry:
        raise ValueError(f"{of} has no {key!r}")
    if type(entry[key]) not in kinds:
        wanted = " or ".join(_KINDS[kind] for kind in kinds)
        raise ValueError(f"the {key!r} of {of} must be {wanted}, not {json.dumps(entry[key]):.60}")
    return entry[key]
