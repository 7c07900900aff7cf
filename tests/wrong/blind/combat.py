"""Combat and Recursive Combat: a right solution and twenty mistaken ones."""

MAX_ROUNDS = 500_000  # in one input, for the mistaken solutions only


class Right:
    """Plays both parts. Hands are bytes, top card first; the players are 0 and 1."""

    def __init__(self):
        self.rounds = 0
        self.recursive = False

    @classmethod
    def solve(cls, text) -> str:
        game = cls()
        a, b = game.read(text)
        return "".join(f"{game.part(a, b, recursive)}\n" for recursive in (False, True))

    def read(self, text):
        first, second = text.split("Player 2:")
        return bytes(map(int, first.split()[2:])), bytes(map(int, second.split()))

    def part(self, a, b, recursive):
        self.recursive = recursive
        return self.score(self.play(a, b, 0)[1])

    def play(self, a, b, depth):
        """Returns the winner and the winner's hand."""
        seen = self.history(depth)
        while a and b:
            self.rounds += 1
            if self.rounds > MAX_ROUNDS and type(self) is not Right:
                raise RuntimeError("too many rounds")
            if self.recursive and self.repeats(seen, a, b):
                return self.on_repeat(a, b)
            x, y, a, b = a[0], b[0], a[1:], b[1:]
            if self.recursive and self.recurses(x, y, a, b, depth):
                winner = self.sub_game(*self.copies(x, y, a, b), depth + 1)
            else:
                winner = int(y > x)
            if winner:
                b += self.spoils(y, x)
            else:
                a += self.spoils(x, y)
        return (0, a) if a else (1, b)

    def history(self, depth):
        return set()

    def key(self, a, b):
        return a, b

    def repeats(self, seen, a, b):
        key = self.key(a, b)
        if key in seen:
            return True
        seen.add(key)
        return False

    def on_repeat(self, a, b):
        return 0, a

    def recurses(self, x, y, a, b, depth):
        return len(a) >= x and len(b) >= y

    def copies(self, x, y, a, b):
        return a[:x], b[:y]

    def sub_game(self, a, b, depth):
        return 0 if max(a) > max(b) else self.play(a, b, depth)[0]

    def spoils(self, own, other):
        return bytes((own, other))

    def score(self, hand):
        return sum(i * card for i, card in enumerate(reversed(hand), 1))


class CopiesWholeHands(Right):
    """Gives a sub-game all the remaining cards."""

    def copies(self, x, y, a, b):
        return a, b


class CountsTheDrawnCard(Right):
    """Measures the hands before the draw when deciding on a sub-game."""

    def recurses(self, x, y, a, b, depth):
        return bool(a and b) and len(a) + 1 >= x and len(b) + 1 >= y


class NeedsASpareCard(Right):
    """Reads 'at least as many' as 'more'."""

    def recurses(self, x, y, a, b, depth):
        return len(a) > x and len(b) > y


class HigherCardAlwaysGoesFirst(Right):
    """Reuses part 1's sorted pick-up after a sub-game."""

    def spoils(self, own, other):
        return bytes(sorted((own, other), reverse=True))


class SubGamesDoNotRecurse(Right):
    """Plays sub-games by the plain rules, with only the test for repeats added."""

    def recurses(self, x, y, a, b, depth):
        return depth == 0 and super().recurses(x, y, a, b, depth)


class ShortCutForBothPlayers(Right):
    """Gives a sub-game to whoever holds its highest card, forgetting repeats."""

    def sub_game(self, a, b, depth):
        return int(max(b) > max(a))


class ShortCutInOutermostGame(Right):
    """Applies the highest-card short cut to the whole of part 2, and scores the dealt hand."""

    def part(self, a, b, recursive):
        if recursive and max(a) > max(b):
            return self.score(a)
        return super().part(a, b, recursive)


class OneHistoryForAllGames(Right):
    """Shares one set of positions among all the games."""

    def __init__(self):
        super().__init__()
        self.seen = set()

    def history(self, depth):
        return self.seen


class SubGameWipesHistory(Right):
    """Clears a global set of positions when any game starts, so a parent forgets its own."""

    def __init__(self):
        super().__init__()
        self.seen = set()

    def history(self, depth):
        self.seen.clear()
        return self.seen


class EitherHandRepeating(Right):
    """Ends a game when just one player's hand has been seen before."""

    def repeats(self, seen, a, b):
        if (0, a) in seen or (1, b) in seen:
            return True
        seen.update(((0, a), (1, b)))
        return False


class KeyLacksTheDivider(Right):
    """Joins both hands into one key with nothing between them."""

    def key(self, a, b):
        return a + b


class ScoresAsKey(Right):
    """Identifies a position by the two scores."""

    def key(self, a, b):
        return self.score(a), self.score(b)


class RepeatGoesToBiggerHand(Right):
    """Breaks off at a repeat, then names the player with more cards as the winner."""

    def on_repeat(self, a, b):
        return (0, a) if len(a) >= len(b) else (1, b)


class RoundLimitInsteadOfHistory(Right):
    """Takes any game of part 2 that lasts 1000 rounds for a repeating one."""

    def history(self, depth):
        return [0]

    def repeats(self, seen, a, b):
        seen[0] += 1
        return seen[0] > 1000


class CacheKeyedOnFirstHand(Right):
    """Remembers the winners of sub-games by the first hand and the size of the second."""

    def __init__(self):
        super().__init__()
        self.cache = {}

    def sub_game(self, a, b, depth):
        key = a, len(b)
        if key not in self.cache:
            self.cache[key] = super().sub_game(a, b, depth)
        return self.cache[key]


class FiveLevelsOfStorage(Right):
    """Has hand arrays for five levels of games only."""

    def sub_game(self, a, b, depth):
        if depth >= 5:
            raise IndexError("no arrays for this depth")
        return super().sub_game(a, b, depth)


class PartOneQueueNeverWraps(Right):
    """Plays part 1 in flat arrays that have room for 1000 rounds."""

    def part(self, a, b, recursive):
        score = super().part(a, b, recursive)
        if not recursive and self.rounds > 1000:
            raise IndexError("past the end of the queue")
        return score


class WeightsStartAtFifty(Right):
    """Hard-codes the full deck's size as the top card's weight."""

    def score(self, hand):
        return sum((50 - i) * card for i, card in enumerate(hand))


class ScoreInSignedShort(Right):
    """Adds up the score in a signed 16-bit integer."""

    def score(self, hand):
        return (super().score(hand) + 32768) % 65536 - 32768


class SingleCardSubGameSkipped(Right):
    """Thinks a drawn 1 leaves no real sub-game to play, and compares the drawn cards."""

    def recurses(self, x, y, a, b, depth):
        return min(x, y) > 1 and super().recurses(x, y, a, b, depth)
