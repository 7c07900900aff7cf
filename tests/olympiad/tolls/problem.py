"""A casino has n tables (2 <= n <= 200,000). From each table i > 1 a door leads to table p_i < i,
and costs a toll of 1 to 10^9 chips. One player starts at each table, with 0 to 10^12 chips. She
plays a hand there, and then keeps paying the toll and playing a hand at the next table,
until she is at table 1 or cannot pay. The input is n, a line of the players' chips, and then a line
"p_i toll" for each i from 2 to n. Print, on one line, how many hands are played at each table."""

import cardsim


class Tolls(cardsim.CustomProblem):
    max_tables: int = 200_000
    max_chips: int = 10**12
    max_toll: int = 10**9
    is_star: bool = False
    is_binary: bool = False
    is_chain: bool = False

    def parents(self, table):
        """The least and the greatest table to which this table's door may lead."""
        if self.is_star:
            return 1, 1
        if self.is_binary:
            return table // 2, table // 2
        return (table - 1 if self.is_chain else 1), table - 1

    def read(self, scanner):
        n = scanner.integer("n", 2, self.max_tables)
        scanner.end_line()
        chips = [scanner.integer("a player's chips", 0, self.max_chips) for _ in range(n)]
        scanner.end_line()
        doors = []
        for table in range(2, n + 1):
            parent = scanner.integer("p", *self.parents(table))
            doors.append((parent, scanner.integer("a toll", 1, self.max_toll)))
            scanner.end_line()
        return chips, doors

    def write(self, value):
        chips, doors = value
        head = f"{len(chips)}\n{' '.join(map(str, chips))}\n"
        return head + "".join(f"{parent} {toll}\n" for parent, toll in doors)

    def generate(self, random, size):
        n = random.randint(2, max(3, round(size * self.max_tables)))
        chips = [random.randint(0, self.max_chips) for _ in range(n)]
        doors = [
            (random.randint(*self.parents(table)), random.randint(1, self.max_toll))
            for table in range(2, n + 1)
        ]
        return chips, doors


problem = Tolls(
    name="tolls",
    time_limit=1,
    solution="right.cpp",
    subtasks=[
        cardsim.Subtask("small", 13, {"max_tables": 2000}),
        cardsim.Subtask("star", 5, {"is_star": True}),
        cardsim.Subtask("binary", 9, {"is_binary": True}),
        cardsim.Subtask("poor", 12, {"max_chips": 20}),
        cardsim.Subtask("chain", 18, {"is_chain": True}),
        cardsim.Subtask("unit", 16, {"max_toll": 1}),
        cardsim.Subtask("all", 27),
    ],
    samples=["5\n2 5 1 9 6\n1 4\n1 2\n2 3\n4 5\n"],
)

DESERVED = {
    "chain_only.cpp": 18,
    "last_chip.cpp": 0,
    "overflow.cpp": 21,
    "short_jumps.cpp": 39,
    "unit_tolls.cpp": 16,
    "walk.cpp": 39,
}
