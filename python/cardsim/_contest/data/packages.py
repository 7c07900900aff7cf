"""Keep the inputs of a package that its judge runs, and refuse a package that lacks some."""

from __future__ import annotations

from dataclasses import replace
from posixpath import split

from cardsim._arguments import some_of
from cardsim._contest.data.listing import Listing
from cardsim._contest.data.settings import Layout, layout_of
from cardsim._contest.ledger import OF_EXPORTS, Ledger, ledger_of_export
from cardsim._errors import InputError


def read_package(listing: Listing) -> tuple[Listing, Layout]:
    """The listing with only the inputs that a judge would run, and their layout.

    Raises:
        InputError: If the settings cannot be read, or a case that they list cannot be found.
    """
    layout = layout_of(listing)
    listed = layout.scored.union(layout.samples)
    missing = sorted(listed.difference(listing.names))
    if missing:
        way_on = "put it back, unpack its archive here, or take a package with the generated tests"
        raise InputError(f"{some_of(missing)} is missing; {way_on}", file=str(listing.root))
    listing = replace(listing, home=layout.file.removesuffix(split(layout.file)[1]))
    odd = sorted(listed.difference(each.input for each in replace(listing, inputs=listed).pairs))
    if odd:
        way_on = "give the cases names such as 1.in and 1.out, there and in the files"
        reason = f"cardsim cannot tell which answer belongs to {some_of(odd)}; {way_on}"
        raise InputError(reason, file=listing.place(layout.file))
    if layout.scope is None or not layout.scored:
        return listing, layout
    # Settings do not list what `harden` adds, nor on Hydro a subtask that is worth nothing.
    ledger = ledger_of_export(listing.root)
    unscored = {each.name for each in listing.problem.subtasks if not each.score}
    for each in listing.pairs:
        is_ours = each.input in ledger.hardened or ledger.subtasks.get(each.input) in unscored
        if is_ours or not each.input.startswith(layout.scope):
            listed.add(each.input)
    return replace(listing, inputs=listed), layout


def notes_on(listing: Listing, layout: Layout, ledger: Ledger) -> list[str]:
    """Notes on the files of a folder, and on where its judge would differ."""
    notes = listing.account(layout.file, *layout.grading, *OF_EXPORTS, *ledger.files)
    scored = layout.scored
    if (layout.file or layout.is_scoring is not None) and not ledger.origin:
        notes.append(
            f"points, limits and comparison come from the problem, not from {listing.root}, "
            "and each subtask scores all or nothing"
        )
    added = [each.input for each in listing.pairs if each.input in ledger.hardened]
    unlisted = [name for name in added if name not in scored]
    if layout.file and scored and unlisted:
        notes.append(f"{listing.place(layout.file)} does not list {some_of(unlisted)} yet")
    return notes
