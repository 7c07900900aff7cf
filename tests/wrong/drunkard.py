"""informatics.mccme 50: the right solution and its mistakes."""

from .war import ENDLESS, Remembers, RingOfDeckSize, War


class Drunkard(War):
    def run(self, text):
        cards = [int(word) for word in text.split()]
        result = self.play(cards[:5], cards[5:])
        return "botva\n" if result == ENDLESS else f"{('first', 'second')[result]} {self.rounds}\n"

    def beats(self, x, y):
        return x < y if abs(x - y) == 9 else x > y

    def collect(self, hand, x, y):
        hand.extend((x, y))


class ZeroBeatsEverything(Drunkard):
    """Makes 0 the highest card."""

    def beats(self, x, y):
        return (x or 10) > (y or 10)


class FirstZeroLosesToNine(Drunkard):
    """Lets 0 beat 9 only for the second player."""

    def beats(self, x, y):
        return x > y and (x, y) != (9, 0)


class SecondZeroLosesToNine(Drunkard):
    """Tests for the first player's higher card before the exception."""

    def beats(self, x, y):
        return x > y or (x, y) == (0, 9)


class WinningCardFirst(Drunkard):
    """The second player picks up their own card first."""

    def collect(self, hand, x, y):
        hand.extend((x, y) if hand is self.a else (y, x))


class ZeroGoesUnderFirst(Drunkard):
    """The branch for 0 against 9 always picks up the 0 first."""

    def collect(self, hand, x, y):
        hand.extend((0, 9) if (x, y) == (9, 0) else (x, y))


class CutOffAt106(Drunkard):
    """Reads the statement's 10^6 as 106."""

    round_limit = 106


class CutOffAt400(Drunkard):
    """Takes its cut-off from the longest of a few random games."""

    round_limit = 400


class FullRingLooksEmpty(RingOfDeckSize, Drunkard):
    """Keeps each hand in a ring of 10, where head meets tail once it holds every card."""


class RoundsInOneByte(Drunkard):
    """Prints the rounds modulo 256."""

    def winner(self):
        self.rounds %= 256
        return super().winner()


class LoneZeroLooksEmpty(Drunkard):
    """Tests the second hand with `any`, so a hand of just the 0 has lost."""

    def collect(self, hand, x, y):
        super().collect(hand, x, y)
        if not any(self.b):
            self.b.clear()


class CycleKeyHasNoSeparator(Remembers, Drunkard):
    """Looks for cycles with the hands joined into one key, and loses where the first ends."""

    def position(self):
        return (*self.a, *self.b)


class CycleOfSecondHand(Remembers, Drunkard):
    """Prints `botva` when the second player's hand comes back."""

    def position(self):
        return tuple(self.b)
