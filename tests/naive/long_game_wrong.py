"""Solutions to Last Card: a right one, and wrong ones with one mistake each."""

from collections import deque
from functools import partial

POINTS = {
    **{str(digit): digit for digit in range(10)},
    **dict.fromkeys("SRD", 20),
    "W": 50,
    "F": 50,
}


def solve(text, mistake=None):
    words = text.split()
    players, each = int(words[0]), int(words[1])
    # A wild card gets the colour "*".
    stock = deque(word.rjust(2, "*") for word in words[3:])
    hands = [[] for _ in range(players)]
    for dealt in range(players * each):
        hands[dealt % players].append(stock.popleft())
    while stock[0][0] == "*":
        stock.rotate(-1)
        if mistake == "only_one_wild_buried":
            break
    top, under = stock.popleft(), []
    colour = top[0]

    def draw(who, count):
        if mistake == "short_draw_takes_nothing" and count > len(stock) + len(under):
            return
        for drawn in range(count):
            if not stock and not (mistake == "refill_only_before_draw" and drawn):
                stock.extend(under[::-1] if mistake == "refill_newest_first" else under)
                under.clear()
            if stock:
                hands[who].append(stock.popleft())
            elif mistake == "nothing_to_draw_crashes":
                raise IndexError("stock")
        if mistake == "hand_array_of_20" and len(hands[who]) > 20:
            raise IndexError("hand")

    def priority(card):
        if card[0] == "*":
            return 2 if (card[1] == "W") != (mistake == "four_before_wild") else 1
        return 3 + POINTS[card[1]] if card[0] == colour or card[1] == top[1] else 0

    me, step, debt, turns, winner = 0, 1, 0, 0, None
    if mistake == "first_card_skips" and top[1] == "S":
        me = 1
    while winner is None and turns < (501 if mistake == "one_turn_too_many" else 500):
        turns += 1
        hand, pick = hands[me], None
        if debt:
            pick = next((i for i, card in enumerate(hand) if card[1] == "D"), None)
            if pick is None:
                draw(me, debt)
                debt = 0
        else:
            order = range(len(hand))
            pick = max(
                order[::-1] if mistake == "newest_among_equals" else order,
                key=lambda i: priority(hand[i]),
            )
            if not priority(hand[pick]):
                draw(me, 1)
                pick = len(hand) - 1 if priority(hand[-1]) else None
                if mistake == "drawn_wild_is_kept" and hand[-1][0] == "*":
                    pick = None
        if pick is None:
            me = (me + step) % players
            continue
        card = hand.pop(pick)
        if mistake == "removes_both_copies" and card[0] != "*" and card in hand:
            hand.remove(card)
        after = (me + step) % players
        early = mistake == "four_drawn_before_laying"
        if card == "*F" and early:
            draw(after, 4)
        under.append(top)
        top = card
        if card[0] != "*":
            colour = card[0]
        else:
            most = -1 if mistake == "no_colour_means_red" else 0
            for name in "BGRY" if mistake == "colours_alphabetical" else "RYGB":
                count = sum(other[0] == name for other in hand)
                if count > most:
                    colour, most = name, count
        jump = 1
        if card[1] == "D":
            debt = min(debt + 2, 4) if mistake == "debt_stacks_once" else debt + 2
        elif card[1] == "S":
            jump = 2
        elif card[1] == "R":
            step = -step
            if players == 2 and mistake != "reverse_never_skips":
                jump = 2
        elif card[1] == "F":
            jump = 2
            if not early and (hand or mistake != "last_four_not_drawn"):
                draw(after, 4)
        if not hand:
            winner = me + 1
            draw(after, min(debt, 2) if mistake == "last_debt_is_two" else debt)
        me += step * jump
        me = players - 1 if mistake == "wraps_to_last_player" and me < 0 else me % players
    points = sum(POINTS[card[1]] for hand in hands for card in hand)
    first = "DRAW" if winner is None else f"WIN {winner} {turns} {points}"
    return first + "\n" + " ".join(str(len(hand)) for hand in hands) + "\n"


def game(players, each, cards):
    return f"{players} {each} {len(cards.split())}\n{cards}\n"


WITNESSES = {
    "only_one_wild_buried": game(3, 2, "B1 BR BD G1 YS GD W F YD"),
    "short_draw_takes_nothing": game(4, 2, "R2 Y2 GR Y5 B7 F B8 YR R4"),
    "refill_only_before_draw": game(4, 2, "R2 Y2 GR Y5 B7 F B8 YR R4"),
    "refill_newest_first": game(3, 2, "R4 BR G5 R3 Y4 R2 R0"),
    "nothing_to_draw_crashes": game(4, 2, "R2 Y2 GR Y5 B7 F B8 YR R4"),
    "hand_array_of_20": game(
        3, 7, "R1 RS G2 YD BS YS F R1 B2 BR G1 W Y2 B1 RD Y1 W Y2 RR RR W F GS G1 GD YR Y1 GD BD"
    ),
    "four_before_wild": game(3, 2, "B1 BR BD G1 YS W F YD R2 F"),
    "first_card_skips": game(3, 2, "B1 BD W YR GD R2 GS"),
    "one_turn_too_many": game(3, 1, "B7 YR Y7 R9 YR B0 R2 G9"),
    "newest_among_equals": game(2, 2, "GR W GD G1 G2"),
    "drawn_wild_is_kept": game(2, 2, "YD B5 R3 Y9 R4 W"),
    "removes_both_copies": game(3, 2, "R4 BR G5 R3 Y4 R2 R0 G5 G3"),
    "four_drawn_before_laying": game(4, 2, "R2 Y2 GR Y5 B7 F B8 YR R4"),
    "no_colour_means_red": game(3, 2, "W R5 F W F Y1 G5"),
    "colours_alphabetical": game(4, 2, "R2 Y2 GR Y5 B7 F B8 YR R4 W"),
    "debt_stacks_once": game(3, 2, "B1 BR BD G1 YS GD W F YD R2 F"),
    "reverse_never_skips": game(2, 2, "YD B5 R3 Y9 YR W"),
    "last_four_not_drawn": game(4, 2, "R2 Y2 GR Y5 B7 F B8 YR R4"),
    "last_debt_is_two": game(3, 1, "BD BS BS G1 RR GD"),
    "wraps_to_last_player": game(2, 2, "GR W GD G1 G2"),
}
WRONG = {mistake: partial(solve, mistake=mistake) for mistake in WITNESSES}
right = solve
