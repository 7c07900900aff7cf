"""A patience starts with cards 1 to n (2 <= n <= 100,000), each in a pile of its own. Then come q
commands (1 <= q <= 100,000), each with two different cards a and b. The move "1 a b" puts the whole
pile that holds a, in its order, on top of the pile that holds b; it does nothing if they are the
same pile. The question "2 a b" asks how many cards lie between a and b. The input is n and q, and
then a line for each command; the last is a question. For each question print the number, or -1 if
the cards are in different piles."""

import cardsim

MOVE, QUESTION = 1, 2


class Table:
    """Knows which cards share a pile."""

    def __init__(self, n):
        self.parent = list(range(n + 1))
        self.size = [1] * (n + 1)

    def pile(self, card):
        while self.parent[card] != card:
            self.parent[card] = self.parent[self.parent[card]]
            card = self.parent[card]
        return card

    def move(self, a, b):
        a, b = self.pile(a), self.pile(b)
        if a != b:
            self.parent[a] = b
            self.size[b] += self.size[a]


class Piles(cardsim.CustomProblem):
    max_cards: int = 100_000
    max_commands: int = 100_000
    moves_single_cards: bool = False
    moves_come_first: bool = False
    moves_join_two_piles: bool = False

    def allows_move(self, table, a, b):
        if self.moves_single_cards and table.size[table.pile(a)] > 1:
            return False
        return not self.moves_join_two_piles or table.pile(a) != table.pile(b)

    def read(self, scanner):
        n = scanner.integer("n", 2, self.max_cards)
        q = scanner.integer("q", 1, self.max_commands)
        scanner.end_line()
        table, commands, asked = Table(n), [], False
        for i in range(q):
            only_questions = i == q - 1 or (self.moves_come_first and asked)
            kind = scanner.integer("a kind", QUESTION if only_questions else MOVE, QUESTION)
            a, b = scanner.integer("a", 1, n), scanner.integer("b", 1, n)
            if a == b:
                scanner.fail("the two cards must differ")
            if kind == QUESTION:
                asked = True
            elif self.allows_move(table, a, b):
                table.move(a, b)
            else:
                scanner.fail("this subtask does not allow the move")
            commands.append((kind, a, b))
            scanner.end_line()
        return n, commands

    def write(self, value):
        n, commands = value
        return f"{n} {len(commands)}\n" + "".join(f"{k} {a} {b}\n" for k, a, b in commands)

    def generate(self, random, size):
        n = random.randint(2, max(3, round(size * self.max_cards)))
        q = random.randint(1, max(3, round(size * self.max_commands)))
        kinds = [random.randint(MOVE, QUESTION) for _ in range(q - 1)] + [QUESTION]
        if self.moves_come_first:
            kinds.sort()
        table, commands = Table(n), []
        for kind in kinds:
            a, b = random.sample(range(1, n + 1), 2)
            if kind == MOVE and self.allows_move(table, a, b):
                table.move(a, b)
                commands.append((MOVE, a, b))
            else:
                commands.append((QUESTION, a, b))
        return n, commands


problem = Piles(
    name="piles",
    time_limit=1,
    solution="right.cpp",
    subtasks=[
        cardsim.Subtask("small", 12, {"max_cards": 1000, "max_commands": 1000}),
        cardsim.Subtask("few_cards", 10, {"max_cards": 100}),
        cardsim.Subtask("singles", 14, {"moves_single_cards": True}),
        cardsim.Subtask("moves_first", 18, {"moves_come_first": True}),
        cardsim.Subtask("two_piles", 19, {"moves_join_two_piles": True}),
        cardsim.Subtask("all", 27),
    ],
    samples=["5 6\n1 2 3\n1 4 5\n2 1 2\n1 3 5\n2 2 5\n2 4 3\n"],
)

DESERVED = {
    "card_by_card.cpp": 36,
    "early_offset.cpp": 14,
    "final_piles.cpp": 18,
    "no_compression.cpp": 36,
    "same_pile.cpp": 33,
    "search_pile.cpp": 22,
}
