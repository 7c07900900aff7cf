"""CodinGame's War: the right solution and its mistakes."""

from .solution import check_room, signed
from .war import DRAW, War


class CodingameWar(War):
    ranks = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
    face_down = 3
    round_limit = 10**7  # hands of 999 cards can last for millions of rounds

    def run(self, text):
        words = text.split()
        n = int(words[0])
        result = self.play(map(self.card, words[1 : n + 1]), map(self.card, words[n + 2 :]))
        return "PAT\n" if result == DRAW else f"{result + 1} {self.rounds}\n"

    def card(self, word):
        return self.ranks.index(word[:-1])

    def collect(self, hand, x, y):
        if self.table:
            for pile in self.piles(hand, [*self.table, (x, y)]):
                hand.extend(pile)
            self.table.clear()
        else:
            hand.extend((x, y))

    def piles(self, winner, pairs):
        return list(zip(*pairs, strict=True))

    def ran_out(self):
        return DRAW

    def never_ends(self):
        raise TimeoutError("the game does not end")


class TenReadAsOne(CodingameWar):
    """Takes the rank from the first character, so 10 is the lowest card."""

    def card(self, word):
        return -1 if word[0] == "1" else super().card(word)


class WinnersPileFirstAfterWar(CodingameWar):
    """After a war, the second player picks up their own pile first."""

    def piles(self, winner, pairs):
        piles = super().piles(winner, pairs)
        return piles if winner is self.a else piles[::-1]


class ChainedWarsTakenOneByOne(CodingameWar):
    """Picks up both players' cards of one war before those of the next."""

    def piles(self, winner, pairs):
        wars = [pairs[:5]] + [pairs[i : i + 4] for i in range(5, len(pairs), 4)]
        return [pile for war in wars for pile in zip(*war, strict=True)]


class ChainedWarCountsAsRound(CodingameWar):
    """Counts a round for each war that follows another."""

    def tie(self, card):
        self.rounds += bool(self.table)
        super().tie(card)


class SecondRunningOutLoses(CodingameWar):
    """Gives the game to the first player when the second alone runs out during a war."""

    def ran_out(self):
        return self.winner() if self.can_go_on(self.a) else DRAW


class ThreeCardsEnoughForWar(CodingameWar):
    """Checks for the three hidden cards but not for the one to show, and pops an empty queue."""

    def can_go_on(self, hand):
        return len(hand) >= 3


class FourCardsTooFewForWar(CodingameWar):
    """Calls a draw when a war would take a player's last card."""

    def can_go_on(self, hand):
        return len(hand) > 4


class HandOf1000Cards(CodingameWar):
    """Sizes each hand for the cards dealt to it, not for those it can win."""

    def collect(self, hand, x, y):
        super().collect(hand, x, y)
        check_room(len(hand), 1000)


class SecondCheckedInFirstWarOnly(CodingameWar):
    """The loop for chained wars counts the first player's cards twice, and pops an empty queue."""

    def can_go_on(self, hand):
        return super().can_go_on(self.a if len(self.table) > 1 else hand)


class FirstNeedsFiveForChainedWar(CodingameWar):
    """The loop for chained wars tests the first player with `<= 4` for `< 4`."""

    def can_go_on(self, hand):
        return len(hand) > (4 if hand is self.a and len(self.table) > 1 else 3)


class PileOf26Cards(CodingameWar):
    """Sizes each player's pile on the table for half of one deck."""

    def piles(self, winner, pairs):
        check_room(len(pairs), 26)
        return super().piles(winner, pairs)


class RoundsInShort(CodingameWar):
    """Counts the rounds in 16 bits with a sign."""

    def winner(self):
        self.rounds = signed(self.rounds, 16)
        return super().winner()
