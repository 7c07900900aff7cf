"""A row holds n cards with ranks from 1 to 10^9, and q events follow (n, q <= 200,000). The event
"1 l r d" adds d (|d| <= 10^9) to the ranks of cards l to r; ranks may then be any integers. The
event "2 l r" asks for the length of the longest climb among cards l to r: a block of neighbouring
cards whose ranks strictly rise from left to right. The input is n and q, the ranks, and the events,
of which the last is a question. Print each answer on its own line."""

import cardsim


class Climbs(cardsim.CustomProblem):
    max_cards: int = 200_000
    max_events: int = 200_000
    max_value: int = 10**9
    only_questions: bool = False
    single_changes: bool = False
    whole_questions: bool = False

    def read(self, scanner):
        n = scanner.integer("n", 1, self.max_cards)
        q = scanner.integer("q", 1, self.max_events)
        scanner.end_line()
        ranks = [scanner.integer("a rank", 1, self.max_value) for _ in range(n)]
        scanner.end_line()
        events = []
        for i in range(q):
            kind = scanner.integer("the kind", 2 if self.only_questions or i == q - 1 else 1, 2)
            left = scanner.integer("l", 1, n)
            right = scanner.integer("r", left, n)
            if kind == 1:
                if self.single_changes and left != right:
                    scanner.fail("a change must touch one card")
                change = scanner.integer("d", -self.max_value, self.max_value)
                events.append((1, left, right, change))
            else:
                if self.whole_questions and (left, right) != (1, n):
                    scanner.fail("a question must cover the row")
                events.append((2, left, right))
            scanner.end_line()
        return ranks, events

    def write(self, value):
        ranks, events = value
        lines = [(len(ranks), len(events)), ranks, *events]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def generate(self, random, size):
        n = random.randint(1, max(3, round(size * self.max_cards)))
        q = random.randint(1, max(3, round(size * self.max_events)))
        ranks = [random.randint(1, self.max_value) for _ in range(n)]
        events = []
        for i in range(q):
            left, right = sorted((random.randint(1, n), random.randint(1, n)))
            if self.only_questions or i == q - 1 or random.randint(1, 2) == 2:
                events.append((2, 1, n) if self.whole_questions else (2, left, right))
            else:
                if self.single_changes:
                    left = right = random.randint(1, n)
                events.append((1, left, right, random.randint(-self.max_value, self.max_value)))
        return ranks, events


problem = Climbs(
    name="climbs",
    time_limit=1,
    solution="right.cpp",
    subtasks=[
        cardsim.Subtask("small", 9, {"max_cards": 500, "max_events": 500}),
        cardsim.Subtask("static", 13, {"only_questions": True}),
        cardsim.Subtask("single", 17, {"single_changes": True}),
        cardsim.Subtask("whole", 15, {"whole_questions": True}),
        cardsim.Subtask("low", 12, {"max_value": 13}),
        cardsim.Subtask("medium", 14, {"max_cards": 100_000, "max_events": 100_000}),
        cardsim.Subtask("all", 20),
    ],
    samples=["6 4\n2 5 3 4 9 1\n2 1 6\n1 3 4 3\n2 1 6\n2 5 6\n"],
)

DESERVED = {
    "brute.cpp": 9,
    "card_by_card.cpp": 39,
    "last_card.cpp": 13,
    "left_edge.cpp": 15,
    "overflow.cpp": 25,
    "short_tree.cpp": 23,
}
