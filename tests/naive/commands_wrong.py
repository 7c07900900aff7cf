"""Solutions to Caravan: a right one, and wrong ones with one mistake each."""

from collections import deque
from functools import partial


def solve(text, mistake=None):
    header, second, *lines = text.splitlines()
    players = int(header.split()[0])
    stock = deque((int(word[:-1]), word[-1]) for word in second.split())
    hands, scores = [[] for _ in range(players)], [0] * players
    piles, discards = [[], [], []], []
    tops = [None] * 3
    me = combo = 0
    limit = 9 if mistake == "hand_limit_off_by_one" else 8
    if mistake == "stock_array_of_100" and len(stock) > 100:
        raise IndexError("stock")
    if mistake == "do_while_reads_a_command" and not lines:
        raise EOFError

    def finish_turn():
        if not hands[me] and (combo or mistake == "bonus_without_capture"):
            scores[me] += 5

    for line in lines:
        verb, *rest = line.split()
        numbers, hand = [int(word) for word in rest], hands[me]
        if verb == "draw":
            for drawn in range(numbers[0]):
                if not stock and not (mistake == "refill_once_per_draw" and drawn):
                    stock.extend(discards[::-1] if mistake == "refill_newest_first" else discards)
                    discards.clear()
                if stock:
                    (hand if len(hand) < limit else discards).append(stock.popleft())
                elif not (mistake == "full_hand_pays_nothing" and len(hand) == 8):
                    scores[me] -= 1
                    if mistake == "one_penalty_per_draw":
                        break
        elif verb == "play":
            card, where = hand.pop(numbers[0] - 1), numbers[1] - 1
            pile, top = piles[where], tops[where]
            pile.append(card)
            tops[where] = card
            ranks = [rank for rank, _ in pile]
            captured = top is not None and top[0] == card[0]
            if mistake == "fall_before_capture" and len(pile) == 7:
                captured = False
            if captured:
                combo += 1
                factor = 2 ** (combo - 1) if mistake == "combo_doubles" else combo
                if top[1] == card[1]:
                    factor += 1 if mistake == "factors_are_added" else factor
                scores[me] += sum(ranks) * factor
            elif len(pile) == 7:
                scores[me] -= max(ranks[:-1] if mistake == "fall_ignores_last_card" else ranks)
                if mistake == "fall_resets_combo":
                    combo = 0
            if captured or len(pile) == 7:
                discards += pile
                pile.clear()
                if captured or mistake != "top_survives_fall":
                    tops[where] = None
        elif verb == "give":
            hands[numbers[1] - 1].insert(0, hand.pop(numbers[0] - 1))
        elif verb == "sort":
            hand.sort(key=None if mistake == "sort_by_suit_too" else lambda card: card[0])
        else:
            finish_turn()
            me = (me + 1) % players
            if mistake != "combo_not_reset":
                combo = 0
        if mistake == "score_in_16_bits":
            scores = [(score + 2**15) % 2**16 - 2**15 for score in scores]
    if mistake == "bonus_at_end_of_input":
        finish_turn()

    leader, best = 0, (0, -9) if mistake == "best_score_starts_at_zero" else (-(10**18), 0)
    for player in range(players):
        key = scores[player], 0 if mistake == "leader_ignores_cards" else -len(hands[player])
        if key > best:
            leader, best = player, key
    out = [str(leader + 1)]
    for number, cards in zip(scores + [len(pile) for pile in piles], hands + piles, strict=True):
        out.append(str(number) + "".join(f" {rank}{suit}" for rank, suit in cards))
    return "\n".join([*out, f"{len(stock)} {len(discards)}", ""])


def game(stock, commands):
    """An input for two players; the commands are separated by commas."""
    lines = [command.strip() for command in commands.split(",") if command.strip()]
    return "\n".join([f"2 {len(stock.split())} {len(lines)}", stock, *lines, ""])


PAIR = "draw 2, play 1 1, play 1 1,"
SEVEN = "draw 5, draw 2," + "play 1 1," * 7

WITNESSES = {
    "hand_limit_off_by_one": game("1a " * 8 + "2a", "draw 5, draw 4"),
    "stock_array_of_100": game("1a " * 100 + "2a", "draw 1"),
    "do_while_reads_a_command": game("1a", ""),
    "bonus_without_capture": game("1a", "end"),
    "refill_once_per_draw": game("1a 1b 2a", PAIR + "draw 2"),
    "refill_newest_first": game("1a 1b", PAIR + "draw 1"),
    "full_hand_pays_nothing": game("1a " * 7 + "2a", "draw 5, draw 4"),
    "one_penalty_per_draw": game("1a", "draw 3"),
    "fall_before_capture": game("1a 2a 3a 4a 5a 6a 6b", SEVEN),
    "combo_doubles": game("1a 1b", PAIR * 3),
    "factors_are_added": game("1a 1a", PAIR * 2),
    "fall_ignores_last_card": game("1a 2a 3a 4a 5a 6a 7a", SEVEN),
    "fall_resets_combo": game("9a 9b 1a 2a 3a 4a 5a 6a 7a", PAIR + SEVEN + PAIR),
    "top_survives_fall": game("1a 2a 3a 4a 5a 6a 7a 7b", SEVEN + "draw 1, play 1 1"),
    "sort_by_suit_too": game("1b 1a", "draw 2, sort"),
    "combo_not_reset": game("1a 1b", PAIR + "end," + PAIR),
    "score_in_16_bits": game("13a 13a", PAIR * 36),
    "bonus_at_end_of_input": game("1a 1b", PAIR),
    "best_score_starts_at_zero": game("1a", "draw 3, end, draw 1"),
    "leader_ignores_cards": game("1a", "draw 1"),
}
WRONG = {mistake: partial(solve, mistake=mistake) for mistake in WITNESSES}
right = solve
