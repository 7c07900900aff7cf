"""The game that the four War problems share, and the mistakes that suit more than one of them."""

from collections import deque

from .solution import Solution

A, B, DRAW, ENDLESS = range(4)


class War(Solution):
    """Subclasses define `run` and `collect`, which puts the table under the winner's hand."""

    round_limit = 4096  # a game that lasts this long is called endless
    face_down = 0

    def deal(self, a, b):
        self.a, self.b = deque(a), deque(b)
        self.table = []  # pairs of A's card and B's that wait on a tie, oldest first
        self.rounds = 0
        self.saved_a = self.saved_b = None

    def play(self, a, b):
        self.deal(a, b)
        a, b = self.a, self.b
        while a and b:
            if self.rounds >= self.round_limit or self.repeats():
                return self.never_ends()
            self.rounds += 1
            x, y = a.popleft(), b.popleft()
            while x == y:
                self.tie(x)
                if not (self.can_go_on(a) and self.can_go_on(b)):
                    return self.ran_out()
                for _ in range(self.face_down):
                    self.table.append((a.popleft(), b.popleft()))
                x, y = a.popleft(), b.popleft()
            self.collect(a if self.beats(x, y) else b, x, y)
        return self.winner()

    def repeats(self):
        """Brent's method: compare with the position saved at the last power of two."""
        if self.a == self.saved_a and self.b == self.saved_b:
            return True
        if self.rounds & (self.rounds - 1) == 0:
            self.saved_a, self.saved_b = self.a.copy(), self.b.copy()
        return False

    def beats(self, x, y):
        return x > y

    def tie(self, card):
        self.table.append((card, card))

    def can_go_on(self, hand):
        return len(hand) > self.face_down

    def ran_out(self):
        return A if self.can_go_on(self.a) else B if self.can_go_on(self.b) else DRAW

    def winner(self):
        return A if self.a else B

    def never_ends(self):
        return ENDLESS


class Remembers:
    """Finds cycles with a set of the positions seen, and has no cut-off to fall back on."""

    def deal(self, a, b):
        super().deal(a, b)
        self.seen = set()

    def position(self):
        return tuple(self.a), tuple(self.b)

    def remember(self, position):
        self.seen.add(position)

    def repeats(self):
        position = self.position()
        if position in self.seen:
            return True
        self.remember(position)
        return False

    def never_ends(self):
        if self.rounds >= self.round_limit:
            raise TimeoutError("missed the cycle")
        return ENDLESS


class RemembersDealOnly(Remembers):
    def remember(self, position):
        if self.rounds == 0:
            super().remember(position)


class RemembersHandAOnly(Remembers):
    def position(self):
        return tuple(self.a)


class RingOfDeckSize:
    """Each hand is a ring with one slot a card, so the winner's looks as empty as the loser's."""

    def winner(self):
        return B
