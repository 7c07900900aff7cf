"""Solutions to Showdown: a right one, and wrong ones with one mistake each."""

from functools import partial

NAMES = (
    "high card,pair,two pairs,three of a kind,straight,flush,full house,four of a kind,"
    "straight flush"
)
HIGH, PAIR, PAIRS, THREE, STRAIGHT, FLUSH, HOUSE, FOUR, STRAIGHT_FLUSH = range(9)


def rate(cards, mistake):
    letters = "23456789TJKQA" if mistake == "king_below_queen" else "23456789TJQKA"
    ranks = sorted((letters.index(card[0]) + 2 for card in cards), reverse=True)
    ones, twos, threes, fours = (
        [rank for rank in range(14, 1, -1) if ranks.count(rank) == n] for n in range(1, 5)
    )
    suits = [card[1] for card in (cards[:4] if mistake == "flush_of_four_cards" else cards)]
    flush = suits.count(suits[0]) == len(suits)
    top = 0
    if ranks[0] - ranks[4] == 4 and (len(ones) == 5 or mistake == "straight_by_span"):
        top = ranks[0]
    if ranks == [14, 5, 4, 3, 2] and mistake != "no_low_ace":
        top = 14 if mistake == "low_ace_counts_high" else 5
        if flush and mistake == "no_low_ace_in_straight_flush":
            top = 0
    if mistake == "straight_wraps" and ranks == [14, 13, 4, 3, 2]:
        top = 4
    if mistake == "straight_loop_stops_early" and ranks == [14, 13, 12, 11, 10]:
        top = 0

    if top and flush:
        return STRAIGHT_FLUSH, [top]
    if fours and (mistake != "four_only_at_the_front" or ranks[0] == ranks[3]):
        return FOUR, fours
    if threes and twos:
        return HOUSE, ranks if mistake == "house_by_highest_card" else threes
    if flush:
        return FLUSH, ranks[:1] if mistake == "flush_by_top_card" else ranks
    if top:
        return STRAIGHT, [top]
    if threes or fours:
        return THREE, ranks if mistake == "three_by_highest_card" else threes + fours
    if len(twos) == 2:
        if mistake == "lower_pair_first":
            twos.reverse()
        return PAIRS, twos if mistake == "two_pairs_no_kicker" else twos + ones
    if twos:
        return PAIR, twos + (ones[:1] if mistake == "pair_one_kicker" else ones)
    return HIGH, ranks[:4] if mistake == "fifth_card_ignored" else ranks


def solve(text, mistake=None):
    lines = text.splitlines()[1:]
    if mistake == "array_of_100_from_one" and len(lines) >= 100:
        raise IndexError("deals")
    order = list(range(9))
    if mistake == "straight_beats_flush":
        order[STRAIGHT], order[FLUSH] = FLUSH, STRAIGHT
    out, winner = "", "Tie"
    for line in lines:
        cards = line.split()
        hands = [rate(cards[:5], mistake), rate(cards[5:], mistake)]
        a, b = ([order[kind], *ranks] for kind, ranks in hands)
        if mistake == "packed_in_base_ten" and a[0] == b[0]:
            a, b = (sum(x * 10 ** (5 - i) for i, x in enumerate(key)) for key in (a, b))
        if a != b:
            winner = "First" if a > b else "Second"
        elif mistake != "winner_not_reset":
            winner = "Tie"
        out += f"{winner} {NAMES.split(',')[hands[b > a][0]]}\n"
    return out


def deals(*lines):
    return "\n".join([str(len(lines)), *lines, ""])


PLAIN = "2C 3D 4H 5S 7C 2D 3H 4S 5C 8D"

WITNESSES = {
    "king_below_queen": deals("KC 2C 3C 4C 7D QH 2H 3H 4H 7S"),
    "flush_of_four_cards": deals("2C 3C 4C 5C 7D 2H 3H 4H 5S 8S"),
    "straight_by_span": deals("2C 2D 3C 4C 6D 2H 3H 4H 5S 8S"),
    "no_low_ace": deals("AC 2C 3C 4D 5D 2H 3H 4H 5S 8S"),
    "low_ace_counts_high": deals("AC 2C 3C 4D 5D 2H 3H 4H 5S 6S"),
    "no_low_ace_in_straight_flush": deals("AC 2C 3C 4C 5C 2H 3H 4H 5S 8S"),
    "straight_wraps": deals("KC AC 2C 3D 4D 2H 3H 4H 5S 8S"),
    "straight_loop_stops_early": deals("TC JC QC KD AD 2H 3H 4H 5S 8S"),
    "four_only_at_the_front": deals("9C 9D 9H 9S KD 2H 3H 4H 5S 8S"),
    "house_by_highest_card": deals("2C 2D 2H AC AD 3C 3D 3H 4C 4D"),
    "flush_by_top_card": deals("AC 2C 3C 4C 7C AH 2H 3H 4H 8H"),
    "three_by_highest_card": deals("2C 2D 2H AC KD 3C 3D 3H 4C 5D"),
    "lower_pair_first": deals("AC AD 2C 2D 5H KC KD 3C 3D 5S"),
    "two_pairs_no_kicker": deals("AC AD 2C 2D 5H AH AS 2H 2S 6S"),
    "pair_one_kicker": deals("2C 2D AC 3D 5H 2H 2S AH 3S 6S"),
    "fifth_card_ignored": deals("AC KC 9C 7D 2D AH KH 9H 7S 3S"),
    "array_of_100_from_one": deals(*[PLAIN] * 100),
    "straight_beats_flush": deals("2C 3C 4C 5D 6D 2H 3H 4H 5H 8H"),
    "packed_in_base_ten": deals("2C 2D AC KD QH 3H 3S 4H 5S 2S"),
    "winner_not_reset": deals(PLAIN, "2C 3C 4C 5D 7D 2H 3H 4H 5S 7S"),
}
WRONG = {mistake: partial(solve, mistake=mistake) for mistake in WITNESSES}
right = solve
