"""Following a user's engine through a game of War, whether or not it shuffles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from cardsim._contest.built_in.states import UNDEFINED, OurSide
from cardsim._core import Deals
from cardsim.war._game import Game
from cardsim.war._rules import Rules
from cardsim.war._values import Cards, Deal, Hand, Round, flip_places

# Under some pick-ups a game neither ends nor repeats a position for millions of rounds.
_MOST_ROUNDS_IN_ANY_ORDER = 1000


class InOrder(OurSide):
    """The engine must pick up as the rules say."""

    def __init__(self, game: Deals, rules: Rules) -> None:
        self.latest = game
        self._game = Game(*game[0], rules)

    def step(self, theirs: Deal | None) -> object:
        game = self._game
        if game.is_over:
            return None
        self.latest = Deals([game.hands])
        played = game.step()
        if game.outcome:
            self.results = [game.outcome.verdict]
            self.is_endless = bool(game.outcome.cycle)
        # No rule says where the cards of a round that nobody can finish are left.
        return game.hands if played.winner else UNDEFINED


class InAnyOrder(OurSide):
    """Each round starts from the engine's last state, in which won cards may be in any order.

    They count as a won pile until the hand runs out. An engine that only puts them under the hand
    is one whose shuffle of that pile changes nothing.
    """

    def __init__(self, game: Deals, rules: Rules, shuffles_hand: bool) -> None:
        self.latest = game
        self._rules = rules
        self._shuffles_hand = shuffles_hand
        self._hands: Deal = game[0]
        # How many cards at the top of each hand have their order. The rest are the won pile.
        self._held = list(map(len, self._hands))
        # The ways in which a player can have run out in the last round.
        self._stuck: list[Game] = []
        self._seen: set[Deal] = set()

    def step(self, theirs: Deal | None) -> object:
        if self.results:
            return None
        self.latest = Deals([self._hands])
        unshuffled, plain = self._first_round(self._hands)
        tried = [(unshuffled, plain)]
        if any(len(laid) > held for laid, held in zip(plain.laid, self._held, strict=True)):
            tried += map(self._first_round, self._shuffles(theirs))
        stuck = [game for game, played in tried if not played.winner]
        earlier, self._stuck = self._stuck, stuck
        for game, played in tried:
            if theirs and played.winner and self._follow(game.hands, played, theirs):
                self._end([] if all(theirs) else [game, *stuck])
                return theirs
        if theirs is None:
            # Its last state may have been the one more that can follow a tie that nobody finished.
            stuck += earlier
        self._end(stuck)
        self.otherwise = next((game.hands for game, played in tried if played.winner), None)
        return UNDEFINED if stuck else self.otherwise

    def _first_round(self, hands: Sequence[Hand]) -> tuple[Game, Round]:
        a, b = hands
        game = Game(a, b, self._rules)
        return game, game.step()

    def _end(self, games: list[Game]) -> None:
        self.results = [game.outcome.verdict for game in games if game.outcome]

    def _follow(self, ours: Deal, played: Round, theirs: Deal) -> bool:
        """Go on from the engine's state, if it differs from ours only in the order of won cards."""
        held = []
        for player, laid in enumerate(map(len, played.laid)):
            before = len(self._hands[player])
            kept = (self._held[player] if laid <= self._held[player] else before) - laid
            if self._shuffles_hand and len(ours[player]) > before:
                kept = 0
            if ours[player][:kept] != theirs[player][:kept]:
                return False
            held.append(kept)
        if list(map(sorted, ours)) != list(map(sorted, theirs)):
            return False
        self._hands = theirs
        self._held = list(map(len, theirs)) if self._shuffles_hand else held
        is_enough = theirs in self._seen or len(self._seen) == _MOST_ROUNDS_IN_ANY_ORDER
        self.is_endless = is_enough and all(theirs)
        self._seen.add(theirs)
        return True

    def _shuffles(self, theirs: Deal | None) -> Iterator[Deal]:
        """The hands with their won piles shuffled so as to run out, or to give `theirs`."""
        # Stand-in cards show how many each player lays, and which are face up.
        _, all_ties = self._first_round([[0] * len(hand) for hand in self._hands])
        yield from islice(self._arranged(all_ties, None), 1)
        for loser, left in enumerate(theirs or ()):
            lost = len(self._hands[loser]) - len(left)
            if lost > 0:
                stand_ins = [[0] * len(hand) for hand in self._hands]
                stand_ins[loser][lost - 1] = 1
                _, shape = self._first_round(stand_ins)
                yield from self._arranged(shape, theirs)

    def _arranged(self, shape: Round, theirs: Deal | None) -> Iterator[Deal]:
        """Hands whose round has the ties of `shape`, and which keep what `theirs` have kept."""
        *ties, last = zip(*map(sorted, flip_places(shape, self._rules.face_down)), strict=True)
        plans = [self._plan(player, len(shape.laid[player]), theirs) for player in (0, 1)]
        for deciding in product(*map(_Plan.choices, plans, last)):
            if (deciding[0] != deciding[1]) != bool(shape.winner):
                continue
            a, b = map(_Plan.with_card, plans, last, deciding)
            # Known cards come before drawn ones, so any card that ties is as good as another.
            for x, y in ties:
                card = min(a.choices(x) & b.choices(y), default=None)
                if card is None:
                    break
                a, b = a.with_card(x, card), b.with_card(y, card)
            else:
                yield a.hand(), b.hand()

    def _plan(self, player: int, laid: int, theirs: Deal | None) -> _Plan:
        hand = self._hands[player]
        held = self._held[player]
        known = dict(enumerate(hand if laid <= held else hand[:held]))
        if theirs and laid > held:
            known.update(enumerate(theirs[player][: len(hand) - laid], laid))
        drawn = Counter(hand) - Counter(known.values())
        if len(known) + drawn.total() != len(hand):
            return _Plan(dict(enumerate(hand)), Counter())
        return _Plan(known, drawn)


class _Plan(NamedTuple):
    """A hand of which some cards have their places, and the others are yet to be `drawn`."""

    known: dict[int, int]
    drawn: Counter[int]

    def choices(self, place: int) -> set[int]:
        return {self.known[place]} if place in self.known else set(self.drawn)

    def with_card(self, place: int, card: int) -> _Plan:
        if place in self.known:
            return self
        return _Plan({**self.known, place: card}, self.drawn - Counter([card]))

    def hand(self) -> Cards:
        rest = self.drawn.elements()
        places = range(len(self.known) + self.drawn.total())
        return tuple(self.known[at] if at in self.known else next(rest) for at in places)
