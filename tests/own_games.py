"""The least that a problem of one's own can be."""

import cardsim


class Sum(cardsim.CustomProblem):
    most: int = 200
    highest: int = 100

    def read(self, scanner):
        count = scanner.integer("n", 1, self.most)
        scanner.end_line()
        numbers = [scanner.integer("a number", 1, self.highest) for _ in range(count)]
        scanner.end_line()
        return numbers

    def write(self, value):
        return f"{len(value)}\n{' '.join(map(str, value))}\n"

    def answer(self, value):
        return f"{sum(value)}\n"

    def generate(self, random, size):
        count = random.randint(1, max(1, round(size * self.most)))
        return [random.randint(1, self.highest) for _ in range(count)]
