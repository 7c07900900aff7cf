"""Solutions to Both Ends: a right one, and wrong ones with one mistake each."""

from array import array
from functools import partial


def takes_left(row, left, right, mistake):
    if mistake == "cards_compared_as_floats" and float32(row[left]) == float32(row[right]):
        return left == right or row[left + 1] >= row[right - 1]
    if left == right or row[left] != row[right]:
        return row[left] >= row[right]
    if mistake == "neighbours_ignored":
        return True
    depth = 1
    if mistake == "looks_past_neighbours":
        while left + depth < right - depth and row[left + depth] == row[right - depth]:
            depth += 1
    if row[left + depth] == row[right - depth]:
        return mistake != "full_tie_goes_right"
    return row[left + depth] > row[right - depth]


def float32(number):
    return array("f", [number])[0]


def int32(number):
    return (number + 2**31) % 2**32 - 2**31


def score(hand, kept, mistake):
    if mistake == "empty_hand_crashes" and not hand:
        raise IndexError("hand")
    if mistake == "hand_array_of_half" and len(hand) > 1505:
        raise IndexError("hand")
    cards = list(dict.fromkeys(hand)) if mistake == "hand_is_a_set" else hand
    if mistake == "short_hand_scores_nothing" and len(cards) < kept:
        return 0
    best = sorted(cards, key=str if mistake == "sorted_as_text" else None, reverse=True)[:kept]
    if mistake == "negative_cards_dropped":
        best = [card for card in best if card > 0]
    return int32(sum(best)) if mistake == "sum_in_32_bits" else sum(best)


def solve(text, mistake=None):
    numbers = map(int, text.split())
    out, me, last, counts = "", 0, [None, None], [0, 0]
    for _ in range(next(numbers)):
        length, kept = next(numbers), next(numbers)
        row = [next(numbers) for _ in range(length)]
        if mistake == "row_array_from_one" and length >= 3000:
            raise IndexError("row")
        if mistake != "turn_not_reset":
            me = 0
        if mistake != "last_card_not_reset":
            last = [0, 0] if mistake == "last_card_starts_at_zero" else [None, None]
        if mistake != "counts_not_reset":
            counts = [0, 0]
        hands, left, right, extra = [[], []], 0, length - 1, False
        while left <= right:
            if takes_left(row, left, right, mistake):
                card, left = row[left], left + 1
            else:
                card, right = row[right], right - 1
            hands[me].append(card)
            counts[me] += 1
            slot = 0 if mistake == "last_card_is_shared" else me
            extra = card == last[slot] and not (mistake == "one_extra_move_only" and extra)
            last[slot] = card
            if not extra:
                me ^= 1
        a, b = (score(hand, kept, mistake) for hand in hands)
        lead = a - b
        if lead == 0 and mistake != "equal_scores_draw":
            lead = counts[1] - counts[0]
        if lead == 0 and mistake == "draw_goes_to_bob":
            lead = -1
        out += f"{'Draw' if lead == 0 else 'Alice' if lead > 0 else 'Bob'} {a} {b}\n"
    return out


def rows(*tests):
    """An input whose tests are each given as K and then the row."""
    blocks = [f"{len(row)} {kept}\n{' '.join(map(str, row))}\n" for kept, *row in tests]
    return f"{len(tests)}\n" + "".join(blocks)


WITNESSES = {
    "sorted_as_text": rows([1, 11, 10, 9]),
    "cards_compared_as_floats": rows([1, 10**9 - 1, 5, 10**9]),
    "neighbours_ignored": rows([2, -1, 0, 1, -1], [1, 0, 0]),
    "looks_past_neighbours": rows([3, 1, 0, 0], [4, -1, 2, -1, 1, 3, 2, -1]),
    "full_tie_goes_right": rows([3, 1, 0, 0], [4, -1, 2, -1, 1, 3, 2, -1]),
    "empty_hand_crashes": rows([1, -1]),
    "hand_array_of_half": rows([1, *[1] * 1600]),
    "hand_is_a_set": rows([2, 2, 3, 2]),
    "short_hand_scores_nothing": rows([2, 2, 0], [1, -1]),
    "negative_cards_dropped": rows([1, -1]),
    "sum_in_32_bits": rows([3, *range(10**9 - 5, 10**9)]),
    "row_array_from_one": rows([1, *range(3000)]),
    "turn_not_reset": rows([1, 2], [1, 2, 3]),
    "last_card_not_reset": rows([2, -1, 2], [1, 1, 2]),
    "last_card_starts_at_zero": rows([2, -1, 0]),
    "counts_not_reset": rows([1, 0], [1, 2, 2]),
    "last_card_is_shared": rows([3, 0, -1, 0], [2, 3, 2]),
    "one_extra_move_only": rows([5, 0, 1, 0, -1, 0], [1, 1]),
    "equal_scores_draw": rows([1, 3], [1, 0]),
    "draw_goes_to_bob": rows([1, 1, 1], [2, 3, -1]),
}
WRONG = {mistake: partial(solve, mistake=mistake) for mistake in WITNESSES}
right = solve
