"""Plots, with matplotlib."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardsim.war._rules import Deck, Rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 200
# Bars keep their histogram and their outline in this attribute, for the next plot to find.
_KEPT = "_cardsim_histogram"


@dataclass
class Histogram:
    """The lengths of the games that end, out of `games` games. Pickled figures name this class."""

    lengths: dict[int, int]
    games: int
    deck: Deck
    rules: Rules
    label: str | None
    color: Any = None


def plot_lengths(new: Histogram, axes: Axes | None) -> Axes:
    """Draw on a log scale, so that the long tail is seen. Earlier histograms get the same bins."""
    axes = _new_axes() if axes is None else axes
    histograms = [new]
    for bars in reversed([each for each in axes.containers if hasattr(each, _KEPT)]):
        earlier, outline = getattr(bars, _KEPT)
        histograms.insert(0, earlier)
        bars.remove()
        outline.remove()
    bins = _bins([length for each in histograms for length in each.lengths])
    edges = [edge - 0.5 for edge in bins]
    is_overlay = len(histograms) > 1
    for each in histograms:
        lengths = list(each.lengths)
        games = list(each.lengths.values())
        # Solid bars would hide each other, so in an overlay the outlines stand out.
        axes.hist(lengths, edges, weights=games, color=each.color, alpha=0.15 if is_overlay else 1)
        bars = axes.containers[-1]
        each.color = bars[0].get_facecolor()[:3]
        label = _label(each, histograms) if each.label is None else each.label
        heights = [bar.get_height() for bar in bars]
        [outline] = axes.step(edges, [*heights, 0], where="post", color=each.color, label=label)
        outline.set_linewidth(1)
        setattr(bars, _KEPT, (each, outline))
    if any(each.lengths for each in histograms):
        axes.set_yscale("log")
    if is_overlay or new.label:
        axes.legend()
    axes.set_title("Games that end" if is_overlay else _ending(new))
    axes.set_xlabel("rounds")
    axes.set_ylabel("games" if bins.step == 1 else f"games per {bins.step} rounds")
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
    least = min(lengths, default=1)
    most = max(lengths, default=1)
    # Some decks end only after even numbers of rounds, so an odd width would draw a comb.
    width = 1 if most - least < _MOST_BARS else 2 * ((most - least) // (2 * _MOST_BARS) + 1)
    return range(least, most + width + 1, width)


def _label(histogram: Histogram, histograms: Sequence[Histogram]) -> str:
    """What sets a histogram apart from the others."""
    parts = [
        repr(getattr(histogram, name)).replace("war.", "")
        for name in ("rules", "deck")
        if len({getattr(each, name) for each in histograms}) > 1
    ]
    return ", ".join(parts) or _ending(histogram)


def _ending(histogram: Histogram) -> str:
    return f"{sum(histogram.lengths.values()):,} of {histogram.games:,} games end"
