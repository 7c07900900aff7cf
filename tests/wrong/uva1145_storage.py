"""UVa 1145: mistakes in keys, buffers and what one branch forgets to clean up."""

from .solution import check_room
from .uva1145 import Uva1145
from .war import DRAW, ENDLESS, Remembers


def _packed(cards, base):
    key = 0
    for card in cards:
        key = key * base + card
    return key


class CycleKeyHasNoSeparator(Remembers, Uva1145):
    """Joins the hands into one key, and loses where the first ends."""

    def position(self):
        return (*self.a, *self.b)


class CycleKeyIn32Bits(Remembers, Uva1145):
    """Shifts each hand into an `int`, three bits a card, which keeps only the bottom cards."""

    def position(self):
        return tuple(_packed(hand, 8) % 2**32 for hand in super().position())


class HashTableIgnoresCollisions(Remembers, Uva1145):
    """Marks hashes in a table of ten million, and never compares the positions."""

    def position(self):
        return _packed((*self.a, 8, *self.b), 131) % 10_000_019


class SwappedHandsAreARepeat(Remembers, Uva1145):
    """Combines the two hands' hashes with xor, so their order is lost."""

    def position(self):
        return _packed(self.a, 131) ^ _packed(self.b, 131)


class NoNewLowFor1000Rounds(Uva1145):
    """Calls a game endless when the shorter hand has set no new low for 1000 rounds."""

    def deal(self, a, b):
        super().deal(a, b)
        self.low, self.low_round = len(self.a), 0

    def repeats(self):
        size = min(len(self.a), len(self.b))
        if size < self.low:
            self.low, self.low_round = size, self.rounds
        return self.rounds - self.low_round >= 1000


class ATakesFourTiesOutOfOrder(Uva1145):
    """A's branch reverses the tied pairs by swapping the ends, which suits up to three."""

    def collect_ties(self, hand):
        if hand is self.a:
            self.table[1:-1] = self.table[-2:0:-1]
        super().collect_ties(hand)


class TiesPackedInInt(Uva1145):
    """Stacks the tied cards in 32 bits, four bits each, so a fifth pair pushes out the first."""

    def tie(self, card):
        super().tie(card)
        del self.table[:-4]


class BChecksOnlyFirstTie(Uva1145):
    """Its inner loop, for a second tie in a row, tests A's hand twice and B's never."""

    def can_go_on(self, hand):
        return super().can_go_on(self.a if len(self.table) > 1 else hand)


class Holds999Deals(Uva1145):
    """Fills an array of 1000 from index 1."""

    def results(self, words):
        return super().results(words[:1998])


class OutputOfEightBytesADeal(Uva1145):
    """Gathers the output in 8000 bytes, which is enough for 1000 wins."""

    def run(self, text):
        output = super().run(text)
        check_room(len(output), 8000)
        return output


class CacheIgnoresWhoHoldsWhich(Uva1145):
    """Caches results under the sorted pair of hands, and forgets to swap the winner."""

    def results(self, words):
        cache = {}
        for pair in zip(words[::2], words[1::2], strict=True):
            yield cache.setdefault(frozenset(pair), self.play(*map(self.hand, pair)))


class SeenNotClearedAfterDraw(Remembers, Uva1145):
    """The early return for a draw skips the line that clears the positions."""

    left_over = ()

    def play(self, a, b):
        result = super().play(a, b)
        self.left_over = self.seen if result == DRAW else ()
        return result

    def deal(self, a, b):
        super().deal(a, b)
        self.seen.update(self.left_over)


class TableNotClearedWhenBRunsOut(Uva1145):
    """Of the three ways out of a tie, that for B's empty hand leaves the table as it is."""

    left_over = ()

    def ran_out(self):
        self.left_over = self.table if self.a else ()
        return super().ran_out()

    def deal(self, a, b):
        super().deal(a, b)
        self.table.extend(self.left_over)
        self.left_over = ()


class DrawFlagOutlivesEndless(Uva1145):
    """Only a win resets the flag for a draw, so an endless deal after a draw prints a draw."""

    drawn = False

    def play(self, a, b):
        result = super().play(a, b)
        self.drawn = result == DRAW or (self.drawn and result == ENDLESS)
        return DRAW if self.drawn else result


class QueueNeverRewound(Uva1145):
    """Appends A's cards to one array of 100,000 for the whole file."""

    tail = 0

    def collect(self, hand, x, y):
        if hand is self.a:
            self.tail += 2 + 2 * len(self.table)
            check_room(self.tail, 100_000)
        super().collect(hand, x, y)
