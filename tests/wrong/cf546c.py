"""Codeforces 546C: the right solution and its mistakes."""

from .solution import check_room
from .war import ENDLESS, B, Remembers, RemembersDealOnly, RemembersHandAOnly, War


class Cf546c(War):
    card = int

    def run(self, text):
        a, b = ([self.card(word) for word in line.split()[1:]] for line in text.splitlines()[1:3])
        result = self.play(a, b)
        return "-1\n" if result == ENDLESS else f"{self.rounds} {result + 1}\n"

    def collect(self, hand, x, y):
        hand.extend((y, x) if x > y else (x, y))


class CardsComparedAsText(Cf546c):
    """Never converts the cards, so 10 is below 2."""

    card = str


class SecondTakesOwnCardFirst(Cf546c):
    """Copies the first player's branch, so the second picks up the winning card first."""

    def collect(self, hand, x, y):
        hand.extend((y, x))


class CutOffAt100(Cf546c):
    """Calls a game endless after 100 rounds."""

    round_limit = 100


class CutOffAtNSquared(Cf546c):
    """Guesses that a game of n cards ends within n * n rounds."""

    def deal(self, a, b):
        super().deal(a, b)
        self.round_limit = (len(a) + len(b)) ** 2


class CycleMustReachDeal(RemembersDealOnly, Cf546c):
    """Compares each position with the first alone."""


class CycleOfFirstHand(RemembersHandAOnly, Cf546c):
    """Calls a game endless when the first player's hand comes back."""


class CycleKeyHasNoSeparator(Remembers, Cf546c):
    """Joins the hands into one key, and loses where the first ends."""

    def position(self):
        return (*self.a, *self.b)


class FullRingLooksEmpty(Cf546c):
    """Keeps each hand in a ring of 10, where head meets tail once it holds ten cards."""

    def winner(self):
        return B if len(self.a) == 10 else super().winner()


class CycleOfCardSets(Remembers, Cf546c):
    """Keys a position by a bit mask of who holds what, and by the two top cards."""

    def position(self):
        return frozenset(self.a), self.a[0], self.b[0]


class CycleOfSecondHand(Remembers, Cf546c):
    """Builds both halves of the key from the second player's hand."""

    def position(self):
        return tuple(self.b)


class SecondsQueueOf100Cards(Remembers, Cf546c):
    """Appends the second player's cards to an array that never wraps round."""

    def deal(self, a, b):
        super().deal(a, b)
        self.tail = len(b)

    def collect(self, hand, x, y):
        self.tail += 2 * (hand is self.b)
        check_room(self.tail, 100)
        super().collect(hand, x, y)


class SecondIsDealtAtMostEight(Cf546c):
    """Reads the second hand into an array of 9 from index 1."""

    def deal(self, a, b):
        check_room(len(b), 8)
        super().deal(a, b)
