"""UVa 1145: mistakes that show only in how one deal follows another in a file."""

from .uva1145 import Uva1145
from .war import DRAW, ENDLESS, Remembers


class OnlyFirstDeal(Uva1145):
    """Expects one deal in a file."""

    def results(self, words):
        return super().results(words[:2])


class Holds100Deals(Uva1145):
    """Reads the file into an array of 100 deals."""

    def results(self, words):
        return super().results(words[:200])


class LastDealTwice(Uva1145):
    """Tests for the end of the file before it reads."""

    def results(self, words):
        return super().results(words + words[-2:])


class _StopsAfter:
    def results(self, words):
        for result in super().results(words):
            yield result
            if result == self.last:
                return


class StopsAfterDraw(_StopsAfter, Uva1145):
    """Leaves the program, not the game, on a draw."""

    last = DRAW


class StopsAfterEndless(_StopsAfter, Uva1145):
    """Leaves the program, not the game, on an endless deal."""

    last = ENDLESS


class _Keeps:
    """Carries the attribute named by `kept` over from the deal before."""

    def deal(self, a, b):
        old = getattr(self, self.kept, None)
        super().deal(a, b)
        if old is not None:
            setattr(self, self.kept, old)


class TableNotCleared(_Keeps, Uva1145):
    """Cards left on the table by an unfinished tie join the next deal."""

    kept = "table"


class RoundsNotReset(_Keeps, Uva1145):
    """Counts towards the cut-off across deals."""

    kept = "rounds"


class SeenNotCleared(_Keeps, Remembers, Uva1145):
    """Takes a position from an earlier deal for a repeat."""

    kept = "seen"


class HandBNotCleared(Uva1145):
    """Deals B's cards under those that B still holds."""

    b = ()

    def deal(self, a, b):
        super().deal(a, [*self.b, *b])


class TableNotClearedAfterDraw(Uva1145):
    """Cleans up after a win, but a draw skips that step."""

    left_over = ()

    def play(self, a, b):
        result = super().play(a, b)
        self.left_over = self.table if result == DRAW else ()
        return result

    def deal(self, a, b):
        super().deal(a, b)
        self.table.extend(self.left_over)


class EndlessFlagNotReset(Uva1145):
    """After one endless deal, every deal is endless."""

    endless = False

    def play(self, a, b):
        result = ENDLESS if self.endless else super().play(a, b)
        self.endless = result == ENDLESS
        return result
