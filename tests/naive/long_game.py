"""Last Card: one long game like Uno, played out from a deal.

The input is the number of players, the size of a hand, the number of cards, and then the stock
from the top: part of an Uno deck. A card is W (wild), F (wild, draw four), or a colour from RYGB
and a face: a digit, S (skip), R (reverse) or D (draw two). A digit is worth itself, another
coloured card 20, and a wild card 50.

Cards are dealt one at a time from player 1. The next card starts the pile, and has no effect; while
it is wild, it goes under the stock and another is turned. A coloured card is sure to come.

Player 1 starts, and play goes upwards. A player lays their most valuable coloured card that has the
current colour or the top card's face, the longest held among equals; failing that a W; failing
that an F; failing that they draw a card, and lay it if it fits or is wild. A wild card names the
colour of which the player holds most, the first of RYGB among equals; if they hold no coloured
card, the colour stays.

S skips the next player. R reverses play, and with two players skips instead. F makes the next
player draw four and be skipped. After D the next player owes two more cards: on their turn they lay
their longest held D and pass the debt on, or else only draw what is owed. Being skipped is no turn.
To draw from an empty stock, the pile but for its top becomes the stock, the oldest card on top; if
there is still no card, none is drawn.

A player who lays their last card wins. The next player still draws for an F, or all that is owed
for a D. The output is WIN, the winner, the number of turns and the worth of all hands, or DRAW if
500 turns bring no winner; and then a line with the size of each hand.
"""

import cardsim

COLOURS = "RYGB"
DECK = [colour + face for colour in COLOURS for face in "0" + "123456789SRD" * 2] + ["W", "F"] * 4
CARDS = list(dict.fromkeys(DECK))


def wild(card):
    return len(card) == 1


def worth(card):
    if wild(card):
        return 50
    return int(card[1]) if card[1].isdigit() else 20


def choose(hand, colour, top):
    fitting = [
        card for card in hand if not wild(card) and (card[0] == colour or card[1] == top[1:])
    ]
    if fitting:
        return max(fitting, key=worth)
    return next((card for card in "WF" if card in hand), None)


class LastCard(cardsim.CustomProblem):
    max_players: int = 10
    max_hand: int = 7
    max_cards: int = 108

    def read(self, scanner):
        players = scanner.integer("the number of players", 2, self.max_players)
        each = scanner.integer("the size of a hand", 1, self.max_hand)
        count = scanner.integer("the number of cards", players * each + 1, self.max_cards)
        scanner.end_line()
        cards = [scanner.choice("a card", CARDS) for _ in range(count)]
        scanner.end_line()
        return players, each, cards

    def write(self, value):
        players, each, cards = value
        return f"{players} {each} {len(cards)}\n{' '.join(cards)}\n"

    def answer(self, value):
        players, each, cards = value
        if any(cards.count(card) > DECK.count(card) for card in CARDS):
            raise cardsim.RuleError("a card occurs more often than in the deck")
        hands = [cards[player : players * each : players] for player in range(players)]
        stock = cards[players * each :]
        if all(map(wild, stock)):
            raise cardsim.RuleError("no card can start the pile")
        while wild(stock[0]):
            stock.append(stock.pop(0))
        pile = [stock.pop(0)]

        def draw(player, count):
            drawn = []
            for _ in range(count):
                if not stock:
                    stock.extend(pile[:-1])
                    del pile[:-1]
                if stock:
                    drawn.append(stock.pop(0))
            hands[player] += drawn
            return drawn

        colour, player, direction, owed, result = pile[0][0], 0, 1, 0, "DRAW"
        for turn in range(1, 501):
            hand = hands[player]
            if owed:
                card = next((card for card in hand if card[1:] == "D"), None)
                if card is None:
                    draw(player, owed)
                    owed = 0
            else:
                card = choose(hand, colour, pile[-1]) or choose(draw(player, 1), colour, pile[-1])
            following = (player + direction) % players
            if card is None:
                player = following
                continue
            hand.remove(card)
            pile.append(card)
            held = [other[0] for other in hand if not wild(other)]
            if not wild(card):
                colour = card[0]
            elif held:
                colour = max(COLOURS, key=held.count)
            face = card[-1]
            if face == "D":
                owed += 2
            elif face == "F":
                draw(following, 4)
            elif face == "R" and players > 2:
                direction = -direction
            if not hand:
                draw(following, owed)
                points = sum(worth(card) for other in hands for card in other)
                result = f"WIN {player + 1} {turn} {points}"
                break
            skips = face in "SF" or (face == "R" and players == 2)
            player = (player + direction * (2 if skips else 1)) % players
        return f"{result}\n{' '.join(str(len(hand)) for hand in hands)}\n"

    def generate(self, random, size):
        players = random.randint(2, max(2, round(size * self.max_players)))
        each = random.randint(1, max(1, round(size * self.max_hand)))
        # Nine cards after the deal cannot all be wild.
        least = players * each + 9
        count = random.randint(least, max(least, round(size * self.max_cards)))
        deck = list(DECK)
        random.shuffle(deck)
        return players, each, deck[:count]


problem = LastCard(name="last-card", title="Last Card")
