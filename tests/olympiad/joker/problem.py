"""A casino has n tables (2 <= n <= 100,000), all connected by m two-way aisles (m <= 100,000). An
aisle joins two different tables and costs from 1 to 10^9 chips to walk; several aisles may join the
same tables. You hold one joker, which pays for one walk along one aisle. The input is n and m, and
then a line "u v cost" for each aisle. Print the fewest chips that take you from table 1 to table
n."""

import cardsim


def is_connected(n, aisles):
    neighbours = [[] for _ in range(n + 1)]
    for u, v, _ in aisles:
        neighbours[u].append(v)
        neighbours[v].append(u)
    seen, stack = {1}, [1]
    while stack:
        for v in neighbours[stack.pop()]:
            if v not in seen:
                seen.add(v)
                stack.append(v)
    return len(seen) == n


class Joker(cardsim.CustomProblem):
    max_tables: int = 100_000
    max_aisles: int = 100_000
    max_cost: int = 10**9
    is_tree: bool = False
    is_line: bool = False

    def read(self, scanner):
        n = scanner.integer("n", 2, self.max_tables)
        m = scanner.integer("m", n - 1, n - 1 if self.is_tree or self.is_line else self.max_aisles)
        scanner.end_line()
        aisles = []
        for i in range(1, m + 1):
            u, v = scanner.integer("u", 1, n), scanner.integer("v", 1, n)
            if u == v:
                scanner.fail("an aisle must join two different tables")
            if self.is_line and (u, v) != (i, i + 1):
                scanner.fail("aisle i must be written as i, i + 1")
            aisles.append((u, v, scanner.integer("a cost", 1, self.max_cost)))
            scanner.end_line()
        if not is_connected(n, aisles):
            scanner.fail("the tables must be connected")
        return n, aisles

    def write(self, value):
        n, aisles = value
        return f"{n} {len(aisles)}\n" + "".join(f"{u} {v} {cost}\n" for u, v, cost in aisles)

    def generate(self, random, size):
        n = random.randint(2, max(3, round(size * self.max_tables)))
        if self.is_line:
            pairs = [(i, i + 1) for i in range(1, n)]
        else:
            tables = random.sample(range(1, n + 1), n)
            pairs = [
                random.sample([tables[i], tables[random.randrange(i)]], 2) for i in range(1, n)
            ]
            if not self.is_tree:
                m = random.randint(n - 1, max(n, round(size * self.max_aisles)))
                pairs += [random.sample(tables, 2) for _ in range(m - n + 1)]
            random.shuffle(pairs)
        return n, [(u, v, random.randint(1, self.max_cost)) for u, v in pairs]


problem = Joker(
    name="joker",
    time_limit=1,
    solution="right.cpp",
    subtasks=[
        cardsim.Subtask("small", 16, {"max_tables": 500, "max_aisles": 500}),
        cardsim.Subtask("line", 7, {"is_line": True}),
        cardsim.Subtask("tree", 14, {"is_tree": True}),
        cardsim.Subtask("unit", 12, {"max_cost": 1}),
        cardsim.Subtask("cheap", 20, {"max_cost": 10}),
        cardsim.Subtask("all", 31),
    ],
    samples=["5 5\n1 2 3\n2 3 8\n3 5 2\n1 4 7\n4 5 9\n"],
)

DESERVED = {
    "each_aisle.cpp": 16,
    "greedy.cpp": 33,
    "low_infinity.cpp": 48,
    "one_way.cpp": 7,
    "overflow.cpp": 32,
    "stale_entries.cpp": 69,
}
