"""A replay as HTML: a table that needs nothing, and a player that its script adds."""

from __future__ import annotations

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Sequence

from cardsim._views.html import asset, escape, fill, table_html, view
from cardsim._views.playthrough import Playthrough, Step
from cardsim._views.table import Table


def player_html(
    game: Playthrough, steps: Sequence[Step], notes: Sequence[str], *, at_end: bool
) -> str:
    """Some steps of a game. The player opens on the first of them, or `at_end` on the last."""
    parts = {"title": escape(game.title), "notes": "<br>".join(map(escape, notes))}
    parts["first"], parts["second"] = map(escape, game.header[-2:])
    parts["kind"] = "sided" if len(game.header) >= 4 else "plain"
    player = ""
    extent = "No steps"
    if steps:
        extent = f"Steps {steps[0].row[0]} to {steps[-1].row[0]}"
        # Each board is much like the one before, so together they pack to a few percent.
        boards = zlib.compress(json.dumps([step.board() for step in steps]).encode())
        player = fill(
            "player.html",
            boards=base64.b64encode(boards).decode(),
            chart=_chart(steps, *game.share_names),
            last=len(steps) - 1,
            first_shown=len(steps) - 1 if at_end else 0,
            mark_buttons=_mark_buttons(steps),
            script=asset("player.js"),
        )
    table = Table("", game.header, [step.row for step in steps])
    rows = table_html(table, marked={index for index, step in enumerate(steps) if step.marks})
    return view(fill("replay.html", player=player, extent=extent, table=rows, **parts), game.style)


def _mark_buttons(steps: Sequence[Step]) -> str:
    indices = defaultdict(list)
    for index, step in enumerate(steps):
        for mark in step.marks:
            indices[mark].append(index)
    return "".join(fill("mark.html", mark=escape(m), indices=at) for m, at in indices.items())


def _chart(steps: Sequence[Step], lower_name: str, upper_name: str) -> str:
    """The first share from the bottom, and the second from the top."""
    shares = [step.shares for step in steps if step.shares]
    if len(shares) < 2:
        return ""
    last = len(shares) - 1
    total = max(map(sum, shares))
    landmarks = (
        fill(
            "landmark.html",
            percent=f"{100 * index / last:.2f}",
            label=escape(step.landmark),
            side="early" if 2 * index < last else "late",
        )
        for index, step in enumerate(steps)
        if step.landmark
    )
    return fill(
        "chart.html",
        last=last,
        total=total,
        lower=" ".join(f"{index},{total - lower}" for index, (lower, _) in enumerate(shares)),
        upper=" ".join(f"{index},{upper}" for index, (_, upper) in enumerate(shares)),
        lower_name=escape(lower_name),
        upper_name=escape(upper_name),
        landmarks="".join(landmarks),
    )
