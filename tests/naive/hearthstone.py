"""CCF CSP 201609-3, Hearthstone, as a problem of one's own."""

import cardsim


class Board:
    def __init__(self):
        # A character is [attack, health]. A side is its hero, and then its minions.
        self.sides = [[[0, 30]], [[0, 30]]]
        self.turn = 0

    def winner(self):
        first, second = (side[0][1] for side in self.sides)
        return 1 if second <= 0 else -1 if first <= 0 else 0

    def apply(self, command):
        if self.winner():
            raise cardsim.RuleError("a command follows a hero's death")
        own, enemy = self.sides[self.turn], self.sides[1 - self.turn]
        verb, *numbers = command
        if verb == "summon":
            position, attack, health = numbers
            if len(own) > 7:
                raise cardsim.RuleError("the row is full")
            if position > len(own):
                raise cardsim.RuleError("the position leaves a gap")
            own.insert(position, [attack, health])
        elif verb == "attack":
            x, y = numbers
            if x >= len(own) or y >= len(enemy):
                raise cardsim.RuleError("there is no such minion")
            if own[x][0] == 0:
                raise cardsim.RuleError("the attacker has no attack")
            own[x][1] -= enemy[y][0]
            enemy[y][1] -= own[x][0]
            for side in self.sides:
                side[1:] = [minion for minion in side[1:] if minion[1] > 0]
        else:
            self.turn = 1 - self.turn


class Hearthstone(cardsim.CustomProblem):
    max_commands: int = 1000
    max_attack: int = 100
    max_health: int = 100

    def read(self, scanner):
        arguments = {
            "summon": [
                ("the position", 1, 7),
                ("the attack", 0, self.max_attack),
                ("the health", 1, self.max_health),
            ],
            "attack": [("the attacker", 1, 7), ("the defender", 0, 7)],
            "end": [],
        }
        count = scanner.integer("the number of commands", 0, self.max_commands)
        scanner.end_line()
        commands = []
        for _ in range(count):
            verb = scanner.choice("a command", list(arguments))
            commands.append((verb, *[scanner.integer(*argument) for argument in arguments[verb]]))
            scanner.end_line()
        return commands

    def write(self, commands):
        return f"{len(commands)}\n" + "".join(" ".join(map(str, c)) + "\n" for c in commands)

    def answer(self, commands):
        board = Board()
        for command in commands:
            board.apply(command)
        lines = [[board.winner()]]
        for hero, *minions in board.sides:
            lines += [[hero[1]], [len(minions), *[health for _, health in minions]]]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def generate(self, random, size):
        count = random.randint(0, max(3, round(size * self.max_commands)))
        board, commands = Board(), []
        while len(commands) < count and not board.winner():
            own, enemy = board.sides[board.turn], board.sides[1 - board.turn]
            attackers = [x for x in range(1, len(own)) if own[x][0] > 0]
            verbs = ["end"]
            if len(own) <= 7:
                verbs.append("summon")
            if attackers:
                verbs.append("attack")
            verb, numbers = random.choice(verbs), []
            if verb == "summon":
                numbers = [
                    random.randint(1, len(own)),
                    random.randint(0, self.max_attack),
                    random.randint(1, self.max_health),
                ]
            elif verb == "attack":
                numbers = [random.choice(attackers), random.randint(0, len(enemy) - 1)]
            commands.append((verb, *numbers))
            board.apply(commands[-1])
        return commands


problem = Hearthstone(name="naive-hearthstone", title="Hearthstone")
