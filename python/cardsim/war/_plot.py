"""Plots, with matplotlib."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 200


def plot_lengths(lengths: dict[int, int], games: int, axes: Axes | None) -> Axes:
    """Draw a histogram of the games that end, on a log scale so that the long tail is seen."""
    if axes is None:
        try:
            from matplotlib import pyplot
        except ModuleNotFoundError as error:
            message = "plotting needs matplotlib; install it with: pip install matplotlib"
            raise ModuleNotFoundError(message, name=error.name) from error
        _, axes = pyplot.subplots(figsize=(7, 3.5), layout="constrained")
    width = 1
    if lengths:
        least, most = min(lengths), max(lengths)
        if most - least >= _MOST_BARS:
            # Some decks end only after even numbers of rounds, so an odd width would draw a comb.
            width = 2 * ((most - least) // (2 * _MOST_BARS) + 1)
        edges = [edge - 0.5 for edge in range(least, most + width + 1, width)]
        axes.hist(list(lengths), edges, weights=list(lengths.values()), log=True)
    axes.set_title(f"{sum(lengths.values()):,} of {games:,} games end")
    axes.set_xlabel("rounds")
    axes.set_ylabel("games" if width == 1 else f"games per {width} rounds")
    return axes
