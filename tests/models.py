"""Both games in plain Python, written from their rules alone, to compare the engines with."""

from collections import deque
from itertools import zip_longest
from typing import NamedTuple

from cardsim import hearthstone, war

Cards = tuple[int, ...]
FIXED_ORDERS = [each for each in war.PickUp if each.name not in ("RANDOM", "WON_PILE")]


class WarRound(NamedTuple):
    laid: tuple[Cards, Cards]
    ties: int
    winner: war.Player | None
    taken: Cards


def _mix(word):
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
    return word ^ word >> 31


def seeded_words(seed, branches):
    """One branch of SplitMix64. Stored seeds rely on every step of it."""
    golden = 0x9E3779B97F4A7C15
    state = _mix((seed + golden) % 2**64)
    for branch in branches:
        state = _mix(state ^ branch * golden % 2**64)
    while True:
        state = (state + golden) % 2**64
        yield _mix(state)


def seeded_shuffle(cards, seed, branches):
    """Fisher-Yates on those words."""
    words = seeded_words(seed, branches)
    for last in reversed(range(1, len(cards))):
        other = next(words) * (last + 1) >> 64
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def seeded_draws(cards, seed, branches, laid):
    """A won pile's shuffle: each card is one of those left, in their sorted order."""
    keys = next(seeded_words(seed, branches))
    left = sorted(cards)
    for number in range(laid, laid + len(cards)):
        word = (keys + number) % 2**32
        word = (word ^ word >> 16) * 0x7FEB352D % 2**32 ^ keys >> 32
        word = (word ^ word >> 15) * 0x846CA68B % 2**32
        yield left.pop(word * len(left) >> 32)


class WarModel:
    """A game of War. Cards are ints, top card first."""

    def __init__(self, a, b, rules=war.UVA1145, *, seed=0, index=0):
        self.a = deque(a)
        self.b = deque(b)
        self.won = [], []
        self.laid = 0
        self.rules = rules
        self.ran_out = False
        self.seed, self.index, self.rounds = seed, index, 0

    @property
    def hands(self) -> tuple[Cards, Cards]:
        return (*self.a, *self.won[0]), (*self.b, *self.won[1])

    @property
    def over(self) -> bool:
        return not (self.a or self.won[0]) or not (self.b or self.won[1])

    def step(self) -> WarRound:
        """Play one round. If a player runs out in it, the cards laid stay on the table."""
        laid_a, laid_b = [self._lay(0, self.laid)], [self._lay(1, self.laid)]
        self.laid += 1
        ties = 0
        while laid_a[-1] == laid_b[-1]:
            ties += 1
            sizes = [len(hand) for hand in self.hands]
            cards = [min(self.rules.face_down + 1, size) for size in sizes]
            if self.rules.run_out is not war.RunOut.LAST_CARD or self.over:
                cards = [min(cards)] * 2
            for player, stack in enumerate((laid_a, laid_b)):
                stack += [self._lay(player, self.laid + at) for at in range(cards[player])]
            self.laid += max(cards)
            keeps_a_card = self.rules.run_out in (war.RunOut.SHORTENS, war.RunOut.LAST_CARD)
            if min(sizes) <= (0 if keeps_a_card else self.rules.face_down):
                self.ran_out = True
                return WarRound((tuple(laid_a), tuple(laid_b)), ties, None, ())
        a_wins = self._beats(laid_a[-1], laid_b[-1])
        taken = self._picked_up(laid_a, laid_b, a_wins)
        piles = self.won if self.rules.pick_up is war.PickUp.WON_PILE else (self.a, self.b)
        piles[not a_wins].extend(taken)
        self.rounds += 1
        winner = war.Player.A if a_wins else war.Player.B
        return WarRound((tuple(laid_a), tuple(laid_b)), ties, winner, tuple(taken))

    def _lay(self, player: int, laid: int) -> int:
        hand = self.b if player else self.a
        if not hand:
            hand += seeded_draws(self.won[player], self.seed, [self.index, 0, player], laid)
            self.won[player].clear()
        return hand.popleft()

    def _beats(self, card: int, other: int) -> bool:
        if self.rules.upset in ((card, other), (other, card)):
            return card < other
        return card > other

    def _picked_up(self, laid_a: list[int], laid_b: list[int], a_wins: bool) -> list[int]:
        if self.rules.pick_up in (war.PickUp.A_FIRST, war.PickUp.WON_PILE):
            return laid_a + laid_b
        if self.rules.pick_up is war.PickUp.SORTED:
            return sorted(laid_a + laid_b, reverse=True)
        if self.rules.pick_up is war.PickUp.AS_PLAYED:
            return _in_turn(laid_a, laid_b)
        if self.rules.pick_up is war.PickUp.RANDOM:
            return seeded_shuffle(laid_a + laid_b, self.seed, [self.index, 0, self.rounds])
        first, second = (laid_a, laid_b) if a_wins else (laid_b, laid_a)
        if self.rules.pick_up is war.PickUp.LOSER_FIRST:
            first, second = second, first
        return _in_turn(first[::-1], second[::-1])


def _in_turn(first, second):
    return [card for pair in zip_longest(first, second) for card in pair if card is not None]


def war_outcome(a, b, rules=war.UVA1145, **seeding) -> war.Outcome:
    """Play a deal to its end, or to its first repeated position."""
    game = WarModel(a, b, rules, **seeding)
    seen: dict[tuple[Cards, Cards], int] = {}
    rounds = flips = deepest_tie = 0
    while not game.over:
        start = seen.setdefault(game.hands, rounds)
        if start < rounds and rules.pick_up in FIXED_ORDERS:
            cycle = war.Cycle(start, rounds - start)
            return war.Outcome(
                war.Verdict.ENDLESS, war.Ending.CYCLE, rounds, flips, deepest_tie, cycle
            )
        played = game.step()
        rounds += 1
        flips += played.ties + (played.winner is not None)
        deepest_tie = max(deepest_tie, played.ties)
    if not any(game.hands) or (game.ran_out and rules.run_out is war.RunOut.DRAW):
        verdict = war.Verdict.DRAW
    else:
        verdict = war.Verdict.A_WINS if game.hands[0] else war.Verdict.B_WINS
    ending = war.Ending.RAN_OUT if game.ran_out else war.Ending.ALL_CARDS
    return war.Outcome(verdict, ending, rounds, flips, deepest_tie)


PLAYERS = hearthstone.Player.FIRST, hearthstone.Player.SECOND


class Summoned(NamedTuple):
    player: hearthstone.Player
    position: int
    attack: int
    health: int


class Fought(NamedTuple):
    player: hearthstone.Player
    attacker: int
    defender: int
    damage_dealt: int
    damage_taken: int
    attacker_died: bool
    defender_died: bool
    winner: hearthstone.Player | None


class TurnEnded(NamedTuple):
    player: hearthstone.Player


class Character:
    def __init__(self, attack: int, health: int) -> None:
        self.attack = attack
        self.health = health
        self.arrived = None
        self.turns_attacked = []


class HearthstoneModel:
    """A game of Hearthstone. Each of `sides` is a list: the hero, then the minions."""

    def __init__(self, rules: hearthstone.Rules = hearthstone.OFFICIAL) -> None:
        self.rules = rules
        self.sides = [[Character(0, rules.hero_health)] for _ in PLAYERS]
        self.turn = self.turns_ended = 0
        self.winner: hearthstone.Player | None = None

    def summon(self, position: int, attack: int, health: int) -> Summoned:
        own = self.sides[self.turn]
        if self.rules.lenient:
            position = min(position, len(own))
        if self._stopped() or len(own) > self.rules.row_size or not 1 <= position <= len(own):
            raise ValueError(f"no summon at {position}")
        if attack < 0 or health < 1:
            raise ValueError(f"no minion is {attack}/{health}")
        own.insert(position, Character(attack, health))
        own[position].arrived = self.turns_ended
        return Summoned(PLAYERS[self.turn], position, attack, health)

    def attack(self, attacker: int, defender: int) -> Fought:
        if not self._may_attack(attacker, defender):
            raise ValueError(f"{attacker} may not attack {defender}")
        own, enemy = self.sides[self.turn], self.sides[1 - self.turn]
        mine, theirs = own[attacker], enemy[defender]
        if self.rules.attacks_per_turn:
            mine.turns_attacked.append(self.turns_ended)
        was_alive = theirs.health > 0
        mine.health -= theirs.attack
        theirs.health -= mine.attack
        if mine.health <= 0:
            del own[attacker]
        if theirs.health <= 0 and defender > 0:
            del enemy[defender]
        if enemy[0].health <= 0 and self.winner is None:
            self.winner = PLAYERS[self.turn]
        return Fought(
            PLAYERS[self.turn],
            attacker,
            defender,
            mine.attack,
            theirs.attack,
            mine.health <= 0,
            was_alive and theirs.health <= 0,
            self.winner,
        )

    def end_turn(self) -> TurnEnded:
        if self._stopped():
            raise ValueError("the game is over")
        ended = TurnEnded(PLAYERS[self.turn])
        self.turn = 1 - self.turn
        self.turns_ended += 1
        return ended

    def legal_attacks(self) -> list[tuple[int, int]]:
        return [
            (attacker, defender)
            for attacker in range(1, len(self.sides[self.turn]))
            for defender in range(len(self.sides[1 - self.turn]))
            if self._may_attack(attacker, defender)
        ]

    def answer(self) -> str:
        lines = [[0 if self.winner is None else 1 if self.winner is PLAYERS[0] else -1]]
        for hero, *minions in self.sides:
            lines += [[hero.health], [len(minions), *(minion.health for minion in minions)]]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def _stopped(self) -> bool:
        return self.winner is not None and not self.rules.lenient

    def _may_attack(self, attacker: int, defender: int) -> bool:
        own, enemy = self.sides[self.turn], self.sides[1 - self.turn]
        if self._stopped() or not 1 <= attacker < len(own) or not 0 <= defender < len(enemy):
            return False
        if self.rules.shielded and defender == 0 and len(enemy) > 1:
            return False
        if self.rules.summoning_sickness and own[attacker].arrived == self.turns_ended:
            return False
        if own[attacker].turns_attacked.count(self.turns_ended) == self.rules.attacks_per_turn:
            return False
        return own[attacker].attack > 0 or self.rules.lenient


def solve_hearthstone(text: str, rules: hearthstone.Rules = hearthstone.OFFICIAL) -> str:
    """Answer an input of CSP 201609-3."""
    game = HearthstoneModel(rules)
    for line in text.splitlines()[1:]:
        word, *numbers = line.split()
        if word == "summon":
            game.summon(*map(int, numbers))
        elif word == "attack":
            game.attack(*map(int, numbers))
        else:
            game.end_turn()
    return game.answer()
