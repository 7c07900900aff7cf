"""UVa 1145: one narrow mistake a solution."""

MISTAKES = {
    "cap_2000_rounds": "2000 rounds are taken for an endless game",
    "cap_2500_flips": "2500 flips are taken for an endless game",
    "linear_queue_2048": "queue arrays of 2048 with a 2048-card stop for endless games",
    "cycle_to_start_only": "only the opening position is remembered; the safety cap says draw",
    "seen_kept_between_deals": "positions are not cleared between deals",
    "table_kept_after_draw": "the draw branch forgets to clear the table",
    "draw_only_in_round_1": "draw is tested as equal hands at the start",
    "out_in_long_tie_is_draw": "running out after two or more ties in a row is a draw",
    "tie_stack_8": "room for 8 tied pairs; further ones are lost",
    "deep_ties_oldest_first": "two ties are unrolled; those beyond go in played order",
    "last_card_win_loses": "empty hands are tested after a tie is decided, before the pick-up",
    "seen_a_only": "only A's hand is remembered",
    "deals_999": "1-based array of 1000 deals",
    "memo_by_a_hand": "answers are cached by A's hand",
    "memo_unordered": "answers are cached by the unordered pair of hands",
}
RANK = str.maketrans("789TJQKA", "01234567")


def solve(text, bug=None):
    words = text.translate(RANK).split()
    deals = list(zip(words[::2], words[1::2], strict=False))
    if bug == "deals_999":
        deals = deals[:999]
    seen, ties, memo = set(), [], {}

    def play(a, b):
        if bug != "seen_kept_between_deals":
            seen.clear()
        flips, tails = 0, [16, 16]
        for rounds in range(200000):
            if not a or not b:
                return "A wins" if a else "B wins"
            if (
                (bug == "cap_2000_rounds" and rounds >= 2000)
                or (bug == "cap_2500_flips" and flips >= 2500)
                or (bug == "linear_queue_2048" and max(tails) >= 2048)
            ):
                break
            key = a if bug == "seen_a_only" else (a, b)
            if key in seen:
                break
            if bug != "cycle_to_start_only" or not rounds:
                seen.add(key)
            elif rounds > 5000:
                return "draw game"
            while True:
                if not a or not b:
                    depth = len(ties)
                    if a or b or bug != "table_kept_after_draw":
                        ties.clear()
                    if not a and not b:
                        return "B wins" if rounds and bug == "draw_only_in_round_1" else "draw game"
                    if depth > 1 and bug == "out_in_long_tie_is_draw":
                        return "draw game"
                    return "A wins" if a else "B wins"
                x, y, a, b = a[0], b[0], a[1:], b[1:]
                flips += 1
                if x != y:
                    break
                if bug != "tie_stack_8" or len(ties) < 8:
                    ties.append(x + y)
            if ties and bug == "last_card_win_loses" and not (a and b):
                ties.clear()
                return "A wins" if a else "B wins"
            order = ties[::-1]
            if bug == "deep_ties_oldest_first":
                order = ties[2:] + ties[:2][::-1]
            won = max(x, y) + min(x, y) + "".join(order)
            ties.clear()
            tails[x < y] += len(won)
            if x > y:
                a += won
            else:
                b += won
        return "play forever"

    out = []
    for a, b in deals:
        key = (
            a
            if bug == "memo_by_a_hand"
            else frozenset((a, b))
            if bug == "memo_unordered"
            else len(out)
        )
        if key not in memo:
            memo[key] = play(a, b)
        out.append(memo[key] + "\n")
    return "".join(out)
