"""Both Ends: several tests in a file, with a limit on the sum of their sizes.

The input is the number of tests, and for each a line with N and K, 1 <= K <= N, and a row of N
cards, each a number of at most 10^9 in magnitude. The sum of N is at most 3000.

Alice and Bob take cards until none is left, Alice first. A player takes the greater of the two end
cards. If they are equal, the player takes the one with the greater neighbour, and the left one if
the neighbours are equal too. The turn then passes, unless the card equals the last one that this
player took.

A player scores the sum of their K greatest cards, or of all if they have fewer. The higher score
wins, then the player with fewer cards; otherwise it is a draw. The output has a line for each test:
Alice, Bob or Draw, and the two scores.
"""

import cardsim


class BothEnds(cardsim.CustomProblem):
    max_tests: int = 100
    max_total: int = 3000
    max_value: int = 10**9

    def read(self, scanner):
        count = scanner.integer("the number of tests", 1, self.max_tests)
        scanner.end_line()
        tests = []
        for _ in range(count):
            length = scanner.integer("N", 1, self.max_total)
            kept = scanner.integer("K", 1, length)
            scanner.end_line()
            row = [
                scanner.integer("a card", -self.max_value, self.max_value) for _ in range(length)
            ]
            scanner.end_line()
            tests.append((kept, row))
        return tests

    def write(self, tests):
        blocks = [f"{len(row)} {kept}\n{' '.join(map(str, row))}\n" for kept, row in tests]
        return f"{len(tests)}\n" + "".join(blocks)

    def answer(self, tests):
        if sum(len(row) for _, row in tests) > self.max_total:
            raise cardsim.RuleError("the sum of N is too large")
        lines = []
        for kept, cards in tests:
            row, hands, player = list(cards), [[], []], 0
            while row:
                card = row.pop(0) if row[:2] >= row[:-3:-1] else row.pop()
                again = hands[player][-1:] == [card]
                hands[player].append(card)
                if not again:
                    player = 1 - player
            alice, bob = ((sum(sorted(hand)[-kept:]), -len(hand)) for hand in hands)
            winner = "Alice" if alice > bob else "Bob" if bob > alice else "Draw"
            lines.append(f"{winner} {alice[0]} {bob[0]}\n")
        return "".join(lines)

    def generate(self, random, size):
        total = max(4, round(size * self.max_total))
        while True:
            count = random.randint(1, max(1, round(size * self.max_tests)))
            tests = []
            for _ in range(count):
                length = random.randint(1, max(1, min(total, 2 * total // count)))
                row = [random.randint(-self.max_value, self.max_value) for _ in range(length)]
                tests.append((random.randint(1, length), row))
            try:
                self.answer(tests)
            except cardsim.RuleError:
                continue
            return tests


problem = BothEnds(name="both-ends", title="Both Ends")
