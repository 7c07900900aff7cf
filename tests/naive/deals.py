"""Showdown: many deals of two poker hands.

The input is the number of deals, and a line for each: five cards of the first player and five of
the second, all different. A card is a rank from 23456789TJQKA and a suit from CDHS. Hands rank as
in poker. An ace is high, or low in the straight A2345, which is the lowest; suits break no ties.
The output has a line for each deal: First, Second or Tie, and the kind of the best hand.
"""

import cardsim

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "CDHS"]
KINDS = [
    "high card",
    "pair",
    "two pairs",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
]
SHAPES = {
    (1, 1, 1, 1, 1): "high card",
    (2, 1, 1, 1): "pair",
    (2, 2, 1): "two pairs",
    (3, 1, 1): "three of a kind",
    (3, 2): "full house",
    (4, 1): "four of a kind",
}


def strength(hand):
    ranks = [RANKS.index(card[0]) + 2 for card in hand]
    order = sorted(dict.fromkeys(ranks), key=lambda rank: (ranks.count(rank), rank), reverse=True)
    kind = SHAPES[tuple(ranks.count(rank) for rank in order)]
    if order == [14, 5, 4, 3, 2]:
        order = [5, 4, 3, 2, 1]
    flush = all(card[1] == hand[0][1] for card in hand)
    if len(order) == 5 and order[0] - order[4] == 4:
        kind = "straight flush" if flush else "straight"
    elif flush:
        kind = "flush"
    return KINDS.index(kind), order


class Showdown(cardsim.CustomProblem):
    max_deals: int = 100

    def read(self, scanner):
        count = scanner.integer("the number of deals", 1, self.max_deals)
        scanner.end_line()
        deals = []
        for _ in range(count):
            cards = [scanner.choice("a card", DECK) for _ in range(10)]
            scanner.end_line()
            deals.append((cards[:5], cards[5:]))
        return deals

    def write(self, deals):
        return f"{len(deals)}\n" + "".join(" ".join(a + b) + "\n" for a, b in deals)

    def answer(self, deals):
        lines = []
        for a, b in deals:
            if any((a + b).count(card) > 1 for card in a + b):
                raise cardsim.RuleError("a card is dealt twice")
            first, second = strength(a), strength(b)
            winner = "First" if first > second else "Second" if second > first else "Tie"
            lines.append(f"{winner} {KINDS[max(first, second)[0]]}\n")
        return "".join(lines)

    def generate(self, random, size):
        deals = []
        for _ in range(random.randint(1, max(1, round(size * self.max_deals)))):
            cards = random.sample(DECK, 10)
            deals.append((cards[:5], cards[5:]))
        return deals


problem = Showdown(name="showdown", title="Showdown")
