"""Beggar-my-neighbour: a right solution and twenty mistaken ones."""

from collections import deque
from typing import ClassVar

MAX_CARDS_LAID = 1_000_000  # in one input; a mistake can make a game endless


class Right:
    """Plays each deck card by card. Side 0 is the non-dealer and side 1 the dealer."""

    costs: ClassVar = {"J": 1, "Q": 2, "K": 3, "A": 4}

    def __init__(self):
        self.pile = []
        self.turn = self.debt = self.laid = self.total = 0

    @classmethod
    def solve(cls, text) -> str:
        game = cls()
        return "".join(game.line(*game.play(deck)) + "\n" for deck in game.read(text))

    def read(self, text):
        cards = [self.costs.get(card[1], 0) for card in text.split("#")[0].split()]
        return [cards[i : i + 52] for i in range(0, len(cards), 52)]

    def deal(self, deck):
        return [deque(reversed(deck[0::2])), deque(reversed(deck[1::2]))]

    def reset(self):
        self.pile = []
        self.turn = self.debt = self.laid = 0

    def play(self, deck):
        self.reset()
        self.hands = self.deal(deck)
        while not self.over():
            self.laid += 1
            self.total += 1
            if self.total > MAX_CARDS_LAID:
                raise RuntimeError("too many cards laid")
            self.lay(self.hands[self.turn].popleft())
        winner = self.winner()
        return winner, self.count(winner)

    def over(self):
        return not self.hands[self.turn]

    def lay(self, card):
        self.pile.append(card)
        if card:
            self.demand(card)
        elif self.debt:
            self.debt -= 1
            if self.debt:
                return
            self.collect(1 - self.turn)
        self.turn = 1 - self.turn

    def demand(self, cost):
        self.debt = cost

    def collect(self, side):
        self.hands[side].extend(self.pile)
        self.pile = []

    def winner(self):
        return 1 - self.turn

    def count(self, winner):
        return len(self.hands[winner])

    def line(self, winner, count):
        return f"{2 - winner}{count:3d}"


class FirstCardDealtIsOnTop(Right):
    """Deals into queues, so each hand is upside down."""

    def deal(self, deck):
        return [deque(deck[0::2]), deque(deck[1::2])]


class PileTakenNewestFirst(Right):
    """Pops the pile like a stack when it is won."""

    def collect(self, side):
        self.pile.reverse()
        super().collect(side)


class DebtsAddUp(Right):
    """Adds what was still unpaid to the demand of a new court card."""

    def demand(self, cost):
        self.debt += cost


class WinnerCountsThePile(Right):
    """Adds the cards on the table to the winner's hand."""

    def count(self, winner):
        return len(self.hands[winner]) + len(self.pile)


class EmptyHandLosesAtOnce(Right):
    """Stops as soon as either hand is empty."""

    def over(self):
        return not all(self.hands)

    def winner(self):
        return 0 if self.hands[0] else 1


class CannotWaitEmptyHanded(Right):
    """Declares a player beaten whose last card is a court card, though it may win the pile."""

    def over(self):
        return super().over() or self.stranded()

    def stranded(self):
        return self.debt > 0 and not self.hands[1 - self.turn]

    def winner(self):
        return self.turn if self.stranded() else 1 - self.turn


class LastPaymentIsNotCollected(Right):
    """Leaves the pile on the table if the card that settles a debt is the payer's last."""

    def collect(self, side):
        if self.hands[1 - side]:
            super().collect(side)

    def over(self):
        settled = self.pile and not self.debt and any(self.pile)
        return bool(settled) or super().over()

    def winner(self):
        return super().winner() if not self.hands[self.turn] else self.turn


class ShortDebtorGivesUpEarly(Right):
    """Ends the game when a hand is smaller than the debt, though it may hold a court card."""

    def over(self):
        return len(self.hands[self.turn]) < max(1, self.debt)


class WinnerIsWhoeverHasCards(Right):
    """Picks the winner by testing the dealer's hand, which fails when both are empty."""

    def winner(self):
        return 1 if self.hands[1] else 0


class OneSpaceBeforeCount(Right):
    """Prints a single space instead of padding the count."""

    def line(self, winner, count):
        return f"{2 - winner} {count}"


class ZeroCountMeansNoResult(Right):
    """Uses a count of 0 for 'no winner', and so prints nothing for such a game."""

    def line(self, winner, count):
        return super().line(winner, count) if count else ""


class PileSurvivesToNextDeck(Right):
    """Does not clear the table between decks."""

    def reset(self):
        self.turn = self.debt = self.laid = 0


class DebtSurvivesToNextDeck(Right):
    """Does not clear an unpaid debt between decks."""

    def reset(self):
        self.pile = []
        self.turn = self.laid = 0


class LastLoserLeadsNextDeck(Right):
    """Sets whose turn it is only once, before the first deck."""

    def reset(self):
        self.pile = []
        self.debt = self.laid = 0


class GivesUpOnLongGames(Right):
    """Assumes that 2000 cards laid are enough for any game."""

    def over(self):
        return self.laid >= 2000 or super().over()


class QueueNeverWraps(Right):
    """Keeps each hand in a flat array of 500 whose indices only grow."""

    def reset(self):
        super().reset()
        self.tails = [26, 26]

    def collect(self, side):
        self.tails[side] += len(self.pile)
        if self.tails[side] > 500:
            raise IndexError("past the end of the queue")
        super().collect(side)


class PileArrayOfForty(Right):
    """Guesses that the pile never exceeds 40 cards."""

    def lay(self, card):
        if len(self.pile) == 40:
            raise IndexError("the pile is full")
        super().lay(card)


class DeckArrayOneShort(Right):
    """Stores decks from index 1 in an array of 30."""

    def read(self, text):
        decks = super().read(text)
        if len(decks) >= 30:
            raise IndexError("deck 30")
        return decks


class OpeningAceReadAsPlain(Right):
    """Reads a deck's first card apart, to test for '#', with a table that lacks the ace."""

    def deal(self, deck):
        return super().deal([0 if deck[0] == 4 else deck[0], *deck[1:]])


class CannotAnswerAJack(Right):
    """Takes the one card paid for a jack without seeing whether it is a court card."""

    def lay(self, card):
        if self.debt == 1 and self.pile[-1] == 1 and card:
            self.pile.append(card)
            self.debt = 0
            self.turn = 1 - self.turn
            self.collect(self.turn)
        else:
            super().lay(card)
