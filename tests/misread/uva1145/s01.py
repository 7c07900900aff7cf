import sys
from collections import deque

words = sys.stdin.read().split()
for i in range(0, len(words) - 1, 2):
    a, b = deque(words[i]), deque(words[i + 1])
    pile = []
    rounds = 0
    while a and b and rounds < 4096:
        x, y = a.popleft(), b.popleft()
        if x == y:
            pile += [x, y]
            continue
        if x > y:
            a.extend([x, y, *pile[::-1]])
        else:
            b.extend([y, x, *pile[::-1]])
        pile = []
        rounds += 1
    if a and b:
        print("play forever")
    elif a:
        print("A wins")
    elif b:
        print("B wins")
    else:
        print("draw game")
