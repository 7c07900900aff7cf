"""A row has n cards (1 <= n <= 100,000), each worth from -10^9 to 10^9 points. There follow q
events (1 <= q <= 100,000). "1 i v" replaces card i by one worth v, in the same range. "2 l r"
(1 <= l <= r <= n) asks for the largest total of a streak of one or more neighbouring cards among
cards l to r. The last event is a question. The input is "n q", a line of the cards, and then a line
for each event. Print a line for each question."""

import cardsim


class Streak(cardsim.CustomProblem):
    max_cards: int = 100_000
    max_events: int = 100_000
    min_worth: int = -(10**9)
    max_worth: int = 10**9
    is_static: bool = False
    is_whole: bool = False

    def read(self, scanner):
        n = scanner.integer("n", 1, self.max_cards)
        q = scanner.integer("q", 1, self.max_events)
        scanner.end_line()
        cards = [scanner.integer("a card", self.min_worth, self.max_worth) for _ in range(n)]
        scanner.end_line()
        events = []
        for index in range(q):
            kind = scanner.integer("a kind", 2 if self.is_static or index == q - 1 else 1, 2)
            if kind == 1:
                x = scanner.integer("i", 1, n)
                y = scanner.integer("v", self.min_worth, self.max_worth)
            else:
                x = scanner.integer("l", 1, 1 if self.is_whole else n)
                y = scanner.integer("r", n if self.is_whole else x, n)
            scanner.end_line()
            events.append((kind, x, y))
        return cards, events

    def write(self, value):
        cards, events = value
        head = f"{len(cards)} {len(events)}\n{' '.join(map(str, cards))}\n"
        return head + "".join(f"{kind} {x} {y}\n" for kind, x, y in events)

    def generate(self, random, size):
        n = random.randint(1, max(3, round(size * self.max_cards)))
        q = random.randint(1, max(3, round(size * self.max_events)))
        cards = [random.randint(self.min_worth, self.max_worth) for _ in range(n)]
        events = []
        for index in range(q):
            x, y = random.randint(1, n), random.randint(1, n)
            if not self.is_static and index < q - 1 and random.randint(1, 2) == 1:
                events.append((1, x, random.randint(self.min_worth, self.max_worth)))
            elif self.is_whole:
                events.append((2, 1, n))
            else:
                events.append((2, min(x, y), max(x, y)))
        return cards, events


problem = Streak(
    name="streak",
    time_limit=1,
    solution="right.cpp",
    subtasks=[
        cardsim.Subtask("tiny", 6, {"max_cards": 100, "max_events": 100}),
        cardsim.Subtask("small", 12, {"max_cards": 2000, "max_events": 2000}),
        cardsim.Subtask("positive", 11, {"min_worth": 1}),
        cardsim.Subtask("static", 19, {"is_static": True}),
        cardsim.Subtask("whole", 14, {"is_whole": True}),
        cardsim.Subtask("cheap", 13, {"min_worth": -1000, "max_worth": 1000}),
        cardsim.Subtask("all", 25),
    ],
    samples=["5 4\n3 -4 2 2 -1\n2 1 5\n1 2 -1\n2 1 5\n2 3 5\n"],
)

DESERVED = {
    "early_stop.cpp": 30,
    "empty_streak.cpp": 11,
    "overflow.cpp": 13,
    "rebuild.cpp": 37,
    "root_only.cpp": 14,
    "scan.cpp": 18,
}
