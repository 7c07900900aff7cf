from collections import deque

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
a = deque(RANKS.index(input().strip()[:-1]) for _ in range(int(input())))
b = deque(RANKS.index(input().strip()[:-1]) for _ in range(int(input())))


def run():
    count = 0
    pot = []
    while a and b:
        x, y = a.popleft(), b.popleft()
        pot += [x, y]
        if x == y:
            if min(len(a), len(b)) <= 3:
                return "PAT"
            pot += [a.popleft() for _ in range(3)]
            pot += [b.popleft() for _ in range(3)]
        else:
            (a if x > y else b).extend(pot)
            pot.clear()
            count += 1
    return f"{1 if a else 2} {count}"


print(run())
