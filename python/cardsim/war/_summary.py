"""What many games came to."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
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
    """The result of `simulate` or `census`. Those of one deck and rules add, with ``+`` or `sum`.

    Attributes:
        counts: Games by verdict.
        lengths: The games that end, by rounds.
        periods: The endless games, by period.
        longest: The longest game that ends; of several, the one with the lowest index.
    """

    deck: Deck
    rules: Rules
    counts: dict[Verdict, int]
    lengths: dict[int, int]
    periods: dict[int, int]
    longest: Record | None

    @property
    def games(self) -> int:
        """The number of games."""
        return sum(self.counts.values())

    @property
    def mean_rounds(self) -> float:
        """The mean length of the games that end; NaN if none does."""
        ended = sum(self.lengths.values())
        total = sum(rounds * games for rounds, games in self.lengths.items())
        return total / ended if ended else float("nan")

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
        records = [record for record in (self.longest, other.longest) if record]
        return Summary(
            self.deck,
            self.rules,
            {verdict: self.counts[verdict] + other.counts[verdict] for verdict in Verdict},
            dict(sorted((Counter(self.lengths) + Counter(other.lengths)).items())),
            dict(sorted((Counter(self.periods) + Counter(other.periods)).items())),
            min(records, key=lambda each: (-each.outcome.rounds, each.index), default=None),
        )

    def __radd__(self, other: int) -> Summary:
        return self if other == 0 else NotImplemented

    def __repr__(self) -> str:
        counts = ", ".join(f"{verdict}: {games}" for verdict, games in self.counts.items())
        return f"<war.Summary of {self.games} games; {counts}>"

    def _tables(self) -> list[Table]:
        caption = f"{self.games:,} games of {self.deck.size} cards under {self.rules!r}"
        shares = [[v, f"{n:,}", f"{n / (self.games or 1):.4%}"] for v, n in self.counts.items()]
        facts: list[list[object]] = []
        if self.longest:
            a, b = spelled(*self.longest.hands)
            facts += [
                ["mean rounds", f"{self.mean_rounds:.1f}"],
                ["longest game", self.longest.outcome],
            ]
            facts += [["its hand A", a], ["its hand B", b]]
        if self.periods:
            facts += [["periods", f"{min(self.periods)} to {max(self.periods)} rounds"]]
        tables = [Table(caption, ["verdict", "games", "share"], shares)]
        return [*tables, Table("", [], facts)] if facts else tables
