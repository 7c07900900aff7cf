"""Plots, with matplotlib."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from cardsim.war._summary import Summary

_MOST_BARS = 200
# Bars keep their histogram and their outline in this attribute, for the next plot to find.
_KEPT = "_cardsim_histogram"


def plot_lengths(new: Summary, label: str | None, axes: Axes | None) -> Axes:
    """Draw on a log scale, so that the long tail is seen. Earlier histograms get the same bins."""
    axes = _new_axes() if axes is None else axes
    histograms: list[tuple[Summary, str | None, Any]] = [(new, label, None)]
    for bars in reversed([each for each in axes.containers if hasattr(each, _KEPT)]):
        earlier, outline = getattr(bars, _KEPT)
        histograms.insert(0, earlier)
        bars.remove()
        outline.remove()
    summaries = [summary for summary, _, _ in histograms]
    bins = _bins([length for each in summaries for length in each.lengths])
    edges, is_overlay = [edge - 0.5 for edge in bins], len(summaries) > 1
    for each, given, color in histograms:
        lengths, games = list(each.lengths), list(each.lengths.values())
        # Solid bars would hide each other, so in an overlay the outlines stand out.
        axes.hist(lengths, edges, weights=games, color=color, alpha=0.15 if is_overlay else 1)
        bars = axes.containers[-1]
        color = bars[0].get_facecolor()[:3]
        legend = _label(each, summaries) if given is None else given
        heights = [*(bar.get_height() for bar in bars), 0]
        [outline] = axes.step(edges, heights, where="post", color=color, label=legend, linewidth=1)
        setattr(bars, _KEPT, ((each, given, color), outline))
    if any(each.lengths for each in summaries):
        axes.set_yscale("log")
    if is_overlay or label:
        axes.legend()
    axes.set(
        title="Games that end" if is_overlay else _ending(new),
        xlabel="rounds",
        ylabel="games" if bins.step == 1 else f"games per {bins.step} rounds",
    )
    return axes


def _new_axes() -> Axes:
    try:
        from matplotlib import pyplot
    except ModuleNotFoundError as error:
        message = "plotting needs matplotlib; install it with: pip install matplotlib"
        raise ModuleNotFoundError(message, name=error.name) from error
    return pyplot.subplots(figsize=(7, 3.5), layout="constrained")[1]


def _bins(lengths: Sequence[int]) -> range:
    """The least length of each bin, and of the one after the last."""
    least, most = min(lengths, default=1), max(lengths, default=1)
    # Some decks end only after even numbers of rounds, so an odd width would draw a comb.
    width = 1 if most - least < _MOST_BARS else 2 * ((most - least) // (2 * _MOST_BARS) + 1)
    return range(least, most + width + 1, width)


def _label(summary: Summary, summaries: Sequence[Summary]) -> str:
    """What sets a summary apart from the others."""
    parts = [
        repr(getattr(summary, name)).replace("war.", "")
        for name in ("rules", "deck")
        if len({getattr(each, name) for each in summaries}) > 1
    ]
    return ", ".join(parts) or _ending(summary)


def _ending(summary: Summary) -> str:
    return f"{sum(summary.lengths.values()):,} of {summary.games:,} games end"
