"""A replay as HTML: a table that needs nothing, and a player that its script adds."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence

from cardsim._table import Table
from cardsim._views.markup import asset, escape, fill, view
from cardsim._views.playthrough import Step
from cardsim._views.tables import table_html


def player_html(table: Table, steps: Sequence[Step], notes: Sequence[str]) -> str:
    """`table` has a row for each of the `steps`."""
    parts = {"title": escape(table.caption), "notes": "<br>".join(map(escape, notes))}
    marked = {index for index, step in enumerate(steps) if step.marked}
    player, extent = "", "No steps"
    if steps:
        extent = f"Steps {steps[0].row[0]} to {steps[-1].row[0]}"
        # Each board is much like the one before, so together they pack to a few percent.
        boards = zlib.compress(json.dumps([step.board() for step in steps]).encode())
        player = fill(
            "player.html",
            boards=base64.b64encode(boards).decode(),
            chart=_chart(steps),
            last=len(steps) - 1,
            script=asset("player.js"),
        )
    rows = table_html(table, marked=marked)
    return view(fill("replay.html", player=player, extent=extent, table=rows, **parts))


def _chart(steps: Sequence[Step]) -> str:
    """The hands' sizes: A's from the bottom, and B's from the top."""
    sizes = [step.sizes for step in steps if step.sizes]
    if len(sizes) < 2:
        return ""
    last, cards = len(sizes) - 1, max(map(sum, sizes))
    landmarks = (
        fill("landmark.html", percent=f"{100 * index / last:.2f}", label=escape(step.landmark),
             side="early" if 2 * index < last else "late")
        for index, step in enumerate(steps)
        if step.landmark
    )  # fmt: skip
    return fill(
        "chart.html",
        last=last,
        cards=cards,
        a=" ".join(f"{index},{cards - a}" for index, (a, _) in enumerate(sizes)),
        b=" ".join(f"{index},{b}" for index, (_, b) in enumerate(sizes)),
        landmarks="".join(landmarks),
    )
