"""UVa 1145: the right solution, and mistakes that show within one deal."""

from .solution import check_room
from .war import DRAW, A, B, Remembers, RemembersDealOnly, RemembersHandAOnly, RingOfDeckSize, War


class Uva1145(War):
    ranks = "789TJQKA"
    verdicts = ("A wins", "B wins", "draw game", "play forever")

    def run(self, text):
        return "".join(f"{self.verdicts[result]}\n" for result in self.results(text.split()))

    def results(self, words):
        for a, b in zip(words[::2], words[1::2], strict=True):
            yield self.play(self.hand(a), self.hand(b))

    def hand(self, word):
        return map(self.ranks.index, word)

    def collect(self, hand, x, y):
        hand.extend((x, y) if x > y else (y, x))
        if self.table:
            self.collect_ties(hand)

    def collect_ties(self, hand):
        while self.table:
            hand.extend(self.table.pop())


class AceLow(Uva1145):
    """Ranks the ace below the seven."""

    ranks = "A789TJQK"


class QueenAboveKing(Uva1145):
    """Swaps two ranks in its table."""

    ranks = "789TJKQA"


class SevenBeatsAce(Uva1145):
    """Borrows the rule that the lowest card beats the highest."""

    def beats(self, x, y):
        return x < y if abs(x - y) == 7 else x > y


class HandsBottomFirst(Uva1145):
    """Takes the last character for the top card."""

    def hand(self, word):
        return super().hand(word[::-1])


class LosingCardFirst(Uva1145):
    """Picks up the losing card before the winning one."""

    def collect(self, hand, x, y):
        hand.extend(sorted((x, y)))
        self.collect_ties(hand)


class TiesBeforeDecidingPair(Uva1145):
    """Picks up the tied cards before the two that settled the round."""

    def collect(self, hand, x, y):
        self.collect_ties(hand)
        super().collect(hand, x, y)


class TiesOldestFirst(Uva1145):
    """Keeps the tied pairs in a queue, not a stack."""

    def collect_ties(self, hand):
        self.table.reverse()
        super().collect_ties(hand)


class BTakesTiesOldestFirst(Uva1145):
    """Only B's branch walks the tied pairs the wrong way."""

    def collect_ties(self, hand):
        if hand is self.b:
            self.table.reverse()
        super().collect_ties(hand)


class TiedCardsDiscarded(Uva1145):
    """Nobody gets the tied cards."""

    def collect_ties(self, hand):
        self.table.clear()


class OnlyLastTieKept(Uva1145):
    """Holds the tied pair in a variable, which a second tie overwrites."""

    def tie(self, card):
        self.table = [(card, card)]


class TiedSevensLost(Uva1145):
    """Takes rank 0 on the table for an empty slot."""

    def tie(self, card):
        if card:
            super().tie(card)


class FaceDownCardAfterTie(Uva1145):
    """Plays the usual rule, with one hidden card each."""

    face_down = 1


class TableOfEightPairs(Uva1145):
    """Sizes the table for 16 cards, and drops the rest."""

    def tie(self, card):
        if len(self.table) < 8:
            super().tie(card)


class TableOfFifteenPairs(Uva1145):
    """Forgets that the last two cards can tie too."""

    def tie(self, card):
        super().tie(card)
        check_room(len(self.table), 15)


class DrawGoesToB(Uva1145):
    """Tests for A's empty hand before it tests for both."""

    def ran_out(self):
        return A if self.a else B


class DrawMisspelt(Uva1145):
    """Prints `draw` alone."""

    verdicts = ("A wins", "B wins", "draw", "play forever")


class DrawOnlyInFirstRound(Uva1145):
    """Looks for a draw only by comparing the hands as dealt."""

    def ran_out(self):
        return super().ran_out() if self.rounds == 1 else self.winner()


class ARunningOutDraws(Uva1145):
    """Calls it a draw when A alone runs out during a tie."""

    def ran_out(self):
        return A if self.a else DRAW


class BRunningOutDraws(Uva1145):
    """Calls it a draw when B alone runs out during a tie."""

    def ran_out(self):
        return B if self.b else DRAW


class LastCardCannotSettleTie(Uva1145):
    """Wants two cards in hand to go on after a tie."""

    def can_go_on(self, hand):
        return len(hand) > 1


class FullRingLooksEmpty(RingOfDeckSize, Uva1145):
    """Keeps each hand in a ring of 32, where head meets tail once A has every card."""


class QueueOf2000Cards(Uva1145):
    """Appends A's cards to an array that never wraps round."""

    def deal(self, a, b):
        super().deal(a, b)
        self.tail = len(self.a)

    def collect(self, hand, x, y):
        if hand is self.a:
            self.tail += 2 + 2 * len(self.table)
            check_room(self.tail, 2000)
        super().collect(hand, x, y)


class CutOffAt1000(Uva1145):
    """Calls a game endless after 1000 rounds."""

    round_limit = 1000


class CutOffAt2000(Uva1145):
    """Calls a game endless after 2000 rounds."""

    round_limit = 2000


class CutOffAt2300(Uva1145):
    """Calls a game endless after 2300 rounds."""

    round_limit = 2300


class CutOffAt2500Flips(Uva1145):
    """Calls a game endless after 2500 flips."""

    round_limit = 2500

    def tie(self, card):
        super().tie(card)
        self.rounds += 1


class EndlessIsDraw(Uva1145):
    """Prints a draw whenever nobody wins."""

    def never_ends(self):
        return DRAW


class CycleMustReachDeal(RemembersDealOnly, Uva1145):
    """Compares each position with the first alone."""


class CycleOfHandA(RemembersHandAOnly, Uva1145):
    """Calls a game endless when A's hand comes back."""


class CycleOfHandB(Remembers, Uva1145):
    """Calls a game endless when B's hand comes back."""

    def position(self):
        return tuple(self.b)


class CycleOfTopCards(Remembers, Uva1145):
    """Packs only the top four cards of each hand into the key."""

    def position(self):
        return tuple(hand[:4] for hand in super().position())


class RemembersFirst64Positions(Remembers, Uva1145):
    """Stops recording when its history is full, so it misses a cycle that starts late."""

    def remember(self, position):
        if self.rounds < 64:
            super().remember(position)
