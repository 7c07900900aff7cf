"""What many games came to."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from numbers import Real
from typing import TYPE_CHECKING

from cardsim._stored import Value
from cardsim._views.html import Tabular
from cardsim._views.table import Table
from cardsim.war._plot import Histogram, plot_lengths
from cardsim.war._rules import Deck, Rules
from cardsim.war._values import Deal, Outcome, Verdict, spelled

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False)
class Record(Value):
    """A notable deal and its outcome.

    Attributes:
        index: Its number in the simulation or the census that met it, if one did.
    """

    hands: Deal
    outcome: Outcome
    index: int | None = None

    def __str__(self) -> str:
        a, b = spelled(*self.hands)
        return f"A: {a}\nB: {b}\n{self.outcome}"


@dataclass(frozen=True, repr=False)
class Summary(Value, Tabular):
    """The result of `simulate` or `census`.

    Summaries of different games of one deck and rules add, with ``+`` or `sum`.

    Attributes:
        counts: Games by verdict.
        lengths: The games that end, by rounds.
        periods: The endless games, by period.
        longest: The longest game that ends; of several, the one with the lowest index.
        unfinished: The games that `max_rounds` stopped. They have no verdict.
        max_rounds: As the call gave it. To add, summaries must agree in this too.
        ties: The rounds of the games that end, by their number of ties from 1; None unless the
            call had ``ties=True``.
    """

    deck: Deck
    rules: Rules
    counts: dict[Verdict, int]
    lengths: dict[int, int]
    periods: dict[int, int]
    longest: Record | None
    unfinished: int = 0
    max_rounds: int | None = None
    # The seed, the first index and the end of each run of games. A census has the seed -1.
    _runs: tuple[tuple[int, int, int], ...] = field(default=(), compare=False)
    ties: dict[int, int] | None = None

    @property
    def games(self) -> int:
        """The number of games, the unfinished ones included."""
        return sum(self.counts.values()) + self.unfinished

    @property
    def mean_rounds(self) -> float:
        """The mean length of the games that end; NaN if none does."""
        ended = sum(self.lengths.values())
        total = sum(rounds * games for rounds, games in self.lengths.items())
        return total / ended if ended else float("nan")

    @property
    def median_rounds(self) -> float:
        """The median length of the games that end; NaN if none does."""
        return self.quantile(0.5)

    def quantile(self, share: float) -> float:
        """Return the length below which this share of the games that end fall, as NumPy does."""
        if not (isinstance(share, Real) and 0 <= float(share) <= 1):
            raise ValueError(f"share must be one number from 0 to 1, not {share!r}")
        rounds = sorted(self.lengths)
        totals = list(accumulate(map(self.lengths.__getitem__, rounds)))
        if not totals:
            return float("nan")
        rank, part = divmod(share * (totals[-1] - 1), 1)
        low, high = (rounds[min(bisect(totals, n), len(rounds) - 1)] for n in (rank, rank + 1))
        return float(low + part * (high - low))

    def plot(self, axes: Axes | None = None, *, label: str | None = None) -> Axes:
        """Plot the distribution of lengths. This needs matplotlib, the ``plot`` extra.

        Summaries on one `axes` share their bins, and get a legend. By default, the `label` there
        is the rules or the deck, whichever differs.
        """
        return plot_lengths(Histogram(self.lengths, self.games, self.deck, self.rules, label), axes)

    def __add__(self, other: Summary) -> Summary:
        if not isinstance(other, Summary):
            return NotImplemented
        if (self.deck, self.rules) != (other.deck, other.rules):
            raise ValueError("only summaries of the same deck and rules can be added")
        if self.max_rounds != other.max_rounds:
            cuts = f"{self.max_rounds} and {other.max_rounds}"
            raise ValueError(f"summaries with different max_rounds cannot be added: {cuts}")
        if (self.ties is None) != (other.ties is None):
            raise ValueError("only one of these summaries counted ties; give both calls ties=True")
        runs = tuple(sorted(self._runs + other._runs))
        overlaps = any(a[0] == b[0] and b[1] < a[2] for a, b in pairwise(runs))
        # A summary from an old pickle has no runs, but its longest game may give it away.
        is_repeat = self.longest and self.longest == other.longest and not self._runs
        if overlaps or is_repeat:
            raise ValueError(
                "these summaries have games in common, which would count twice; "
                "give each call its own seed, or a start past the other's games"
            )
        records = [record for record in (self.longest, other.longest) if record]
        return Summary(
            self.deck,
            self.rules,
            {verdict: self.counts[verdict] + other.counts[verdict] for verdict in Verdict},
            _added(self.lengths, other.lengths),
            _added(self.periods, other.periods),
            min(records, key=lambda each: (-each.outcome.rounds, each.index), default=None),
            self.unfinished + other.unfinished,
            self.max_rounds,
            runs,
            None if self.ties is None else _added(self.ties, other.ties or {}),
        )

    def __radd__(self, other: int) -> Summary:
        return self if other == 0 else NotImplemented

    def _rows(self) -> list[tuple[object, int]]:
        unfinished = [("unfinished", self.unfinished)] if self.unfinished else []
        return [*self.counts.items(), *unfinished]

    def __repr__(self) -> str:
        counts = ", ".join(f"{verdict}: {games}" for verdict, games in self._rows())
        return f"<war.Summary of {self.games} games; {counts}>"

    def _tables(self) -> list[Table]:
        caption = f"{self.games:,} games of {self.deck.size} cards under {self.rules!r}"
        caption += "" if self.max_rounds is None else f", with max_rounds={self.max_rounds}"
        shares = [[v, f"{n:,}", f"{n / (self.games or 1):.4%}"] for v, n in self._rows()]
        facts: list[tuple[str, object]] = []
        if self.longest:
            a, b = spelled(*self.longest.hands)
            others = {"endless": self.counts[Verdict.ENDLESS], "unfinished": self.unfinished}
            left_out = " and ".join(f"{games:,} {kind}" for kind, games in others.items() if games)
            note = left_out and f" (leaving out {left_out})"
            quantiles = (f"{self.quantile(share):.1f}" for share in (0.01, 0.25, 0.75, 0.99))
            facts = [
                ("mean rounds", f"{self.mean_rounds:.1f}{note}"),
                ("median rounds", f"{self.median_rounds:.1f}{note}"),
                ("1%, 25%, 75%, 99%", ", ".join(quantiles)),
                ("longest game", self.longest.outcome),
                ("its hand A", a),
                ("its hand B", b),
            ]
        if self.periods:
            facts.append(("periods", f"{min(self.periods)} to {max(self.periods)} rounds"))
        tables = [Table(caption, ["verdict", "games", "share"], shares)]
        if facts:
            tables.append(Table("", [], facts))
        if self.ties:
            ended = sum(self.lengths.values())
            depths = [[ties, f"{n:,}", f"{n / ended:.6f}"] for ties, n in self.ties.items()]
            tables.append(Table("", ["ties in a round", "rounds", "a game"], depths))
        return tables


def _added(one: dict[int, int], other: dict[int, int]) -> dict[int, int]:
    return dict(sorted((Counter(one) + Counter(other)).items()))
