"""Caravan: a list of commands, whose answer is the final state.

The input is the numbers of players, cards and commands; the stock from the top, each card a rank
from 1 to 13 and a suit from a to d; and the commands. Player 1 starts. Hands and the three piles
start empty, and scores at 0.

draw K    K times: if the stock is empty, the discards become the stock, the oldest on top. If it
          is still empty, the player loses a point. Otherwise its top card goes to the right end
          of the hand, or is discarded if the hand has 8 cards.
play I J  Card I of the hand goes on pile J. On a card of its rank it captures the pile, and scores
          the sum of its ranks, doubled if the two suits match, and times C for the turn's C-th
          capture. Otherwise, if the pile now has 7 cards, it falls, and the player loses its
          highest rank. A captured or fallen pile is discarded from the bottom up.
give I P  Card I goes to the left end of the hand of another player P, who has fewer than 8.
sort      The hand is sorted by rising rank; equal ranks keep their order.
end       A player with an empty hand gains 5 points if they captured in this turn. The turn passes.

The output is the leader (most points, then fewest cards, then lowest number), each player's score
and hand, each pile's size and cards from the bottom, and the sizes of the stock and the discards.
"""

import cardsim

CARDS = [f"{rank}{suit}" for rank in range(1, 14) for suit in "abcd"]
ARGUMENTS = {"draw": [5], "play": [8, 3], "give": [8, 4], "sort": [], "end": []}


def rank(card):
    return int(card[:-1])


class Table:
    def __init__(self, players, stock):
        self.stock, self.discards = list(stock), []
        self.hands = [[] for _ in range(players)]
        self.scores = [0] * players
        self.piles = [[], [], []]
        self.turn = self.captures = 0

    def take(self, position):
        if position > len(self.hands[self.turn]):
            raise cardsim.RuleError("the hand has no such card")
        return self.hands[self.turn].pop(position - 1)

    def draw(self, count):
        hand = self.hands[self.turn]
        for _ in range(count):
            if not self.stock:
                self.stock, self.discards = self.discards, []
            if not self.stock:
                self.scores[self.turn] -= 1
            elif len(hand) == 8:
                self.discards.append(self.stock.pop(0))
            else:
                hand.append(self.stock.pop(0))

    def play(self, position, number):
        card, pile = self.take(position), self.piles[number - 1]
        pile.append(card)
        if len(pile) > 1 and rank(pile[-2]) == rank(card):
            self.captures += 1
            points = sum(map(rank, pile)) * self.captures
            self.scores[self.turn] += 2 * points if pile[-2] == card else points
        elif len(pile) == 7:
            self.scores[self.turn] -= max(map(rank, pile))
        else:
            return
        self.discards += pile
        pile.clear()

    def receivers(self):
        return [p + 1 for p, hand in enumerate(self.hands) if p != self.turn and len(hand) < 8]

    def give(self, position, player):
        if player not in self.receivers():
            raise cardsim.RuleError("that player cannot be given a card")
        self.hands[player - 1].insert(0, self.take(position))

    def sort(self):
        self.hands[self.turn].sort(key=rank)

    def end(self):
        if self.captures and not self.hands[self.turn]:
            self.scores[self.turn] += 5
        self.turn, self.captures = (self.turn + 1) % len(self.hands), 0


class Caravan(cardsim.CustomProblem):
    max_cards: int = 104
    max_commands: int = 1000

    def read(self, scanner):
        players = scanner.integer("the number of players", 2, 4)
        cards = scanner.integer("the number of cards", 1, self.max_cards)
        count = scanner.integer("the number of commands", 0, self.max_commands)
        scanner.end_line()
        stock = [scanner.choice("a card", CARDS) for _ in range(cards)]
        scanner.end_line()
        commands = []
        for _ in range(count):
            verb = scanner.choice("a command", list(ARGUMENTS))
            numbers = [scanner.integer("an argument", 1, most) for most in ARGUMENTS[verb]]
            scanner.end_line()
            commands.append((verb, *numbers))
        return players, stock, commands

    def write(self, value):
        players, stock, commands = value
        lines = [(players, len(stock), len(commands)), stock, *commands]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def answer(self, value):
        players, stock, commands = value
        table = Table(players, stock)
        for verb, *numbers in commands:
            getattr(table, verb)(*numbers)
        leader = min(range(players), key=lambda p: (-table.scores[p], len(table.hands[p])))
        lines = [[leader + 1]]
        lines += [[table.scores[p], *table.hands[p]] for p in range(players)]
        lines += [[len(pile), *pile] for pile in table.piles]
        lines.append([len(table.stock), len(table.discards)])
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def generate(self, random, size):
        count = random.randint(0, max(5, round(size * self.max_commands)))
        cards = random.randint(1, max(5, round(size * self.max_cards)))
        players = random.randint(2, 4)
        stock = [random.choice(CARDS) for _ in range(cards)]
        table, commands = Table(players, stock), []
        for _ in range(count):
            held = len(table.hands[table.turn])
            verbs = ["draw", "sort", "end"]
            if held:
                verbs += ["play", "give"] if table.receivers() else ["play"]
            verb, numbers = random.choice(verbs), []
            if verb == "draw":
                numbers = [random.randint(1, 5)]
            elif verb == "play":
                numbers = [random.randint(1, held), random.randint(1, 3)]
            elif verb == "give":
                numbers = [random.randint(1, held), random.choice(table.receivers())]
            getattr(table, verb)(*numbers)
            commands.append((verb, *numbers))
        return players, stock, commands


problem = Caravan(name="caravan", title="Caravan")
