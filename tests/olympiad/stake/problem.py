"""A dealer shows you n cards (1 <= n <= 100,000), one after another, and you know them all in
advance. Each has a value from -10^9 to 10^9. You start with no chips, and either pass a card or
take it, which adds its value to your chips. Your chips must never be negative. The input is n, and
then a line of the values in order. Print the most cards that you can take."""

import heapq
import itertools

import cardsim


class Stake(cardsim.CustomProblem):
    max_cards: int = 100_000
    max_value: int = 10**9
    losses_are_equal: bool = False
    losses_come_last: bool = False

    def read(self, scanner):
        n = scanner.integer("n", 1, self.max_cards)
        scanner.end_line()
        cards = [scanner.integer("a value", -self.max_value, self.max_value) for _ in range(n)]
        if self.losses_are_equal and len({card for card in cards if card < 0}) > 1:
            scanner.fail("the negative values must all be equal")
        if self.losses_come_last and any(a < 0 <= b for a, b in itertools.pairwise(cards)):
            scanner.fail("the negative values must come after all the others")
        scanner.end_line()
        return cards

    def write(self, cards):
        return f"{len(cards)}\n{' '.join(map(str, cards))}\n"

    def answer(self, cards):
        taken, chips = [], 0
        for card in cards:
            heapq.heappush(taken, card)
            chips += card
            if chips < 0:
                chips -= heapq.heappop(taken)
        return f"{len(taken)}\n"

    def generate(self, random, size):
        n = random.randint(1, max(3, round(size * self.max_cards)))
        cards = [random.randint(-self.max_value, self.max_value) for _ in range(n)]
        if self.losses_are_equal:
            loss = random.randint(-self.max_value, -1)
            cards = [loss if card < 0 else card for card in cards]
        if self.losses_come_last:
            cards.sort(key=lambda card: card < 0)
        return cards


problem = Stake(
    name="stake",
    time_limit=1,
    subtasks=[
        cardsim.Subtask("tiny", 9, {"max_cards": 20}),
        cardsim.Subtask("small", 19, {"max_cards": 2000}),
        cardsim.Subtask("unit", 6, {"max_value": 1}),
        cardsim.Subtask("equal_losses", 11, {"losses_are_equal": True}),
        cardsim.Subtask("losses_last", 12, {"losses_come_last": True}),
        cardsim.Subtask("low", 18, {"max_value": 10_000}),
        cardsim.Subtask("all", 25),
    ],
    samples=["6\n4 -4 1 -3 1 -3\n"],
)

DESERVED = {
    "count_table.cpp": 28,
    "ignores_order.cpp": 12,
    "no_regret.cpp": 17,
    "overflow.cpp": 24,
    "plain_set.cpp": 17,
    "swap_last.cpp": 17,
}
