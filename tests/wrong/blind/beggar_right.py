import sys
from collections import deque

COST = {"J": 1, "Q": 2, "K": 3, "A": 4}


def play(deck):
    hands = [deque(), deque()]  # 0 is the non-dealer
    for i, card in enumerate(deck):
        hands[i % 2].appendleft(COST.get(card[1], 0))
    pile = []
    turn = debt = 0
    while hands[turn]:
        card = hands[turn].popleft()
        pile.append(card)
        if card:
            debt = card
            turn = 1 - turn
        elif debt == 0:
            turn = 1 - turn
        else:
            debt -= 1
            if debt == 0:
                turn = 1 - turn
                hands[turn].extend(pile)
                pile = []
    return turn + 1, len(hands[1 - turn])


def main():
    cards = sys.stdin.read().split("#")[0].split()
    for i in range(0, len(cards), 52):
        print("{}{:3}".format(*play(cards[i : i + 52])))


main()
