import sys


def main():
    words = iter(sys.stdin.read().split())
    hero = [30, 30]
    rows = [[], []]  # a minion is [attack, health, starting health]
    me = 0
    for _ in range(int(next(words))):
        op = next(words)
        if op == "end":
            me = 1 - me
        elif op in ("summon", "taunt"):
            p, a, h = (int(next(words)) for _ in range(3))
            rows[me].insert(p - 1, [a, h, h])
        elif op == "heal":
            x, k = int(next(words)), int(next(words))
            if x == 0:
                hero[me] = min(30, hero[me] + k)
            else:
                m = rows[me][x - 1]
                m[1] = min(m[2], m[1] + k)
        else:
            x, y = int(next(words)), int(next(words))
            m = rows[me][x - 1]
            if y == 0:
                hero[1 - me] -= m[0]
            else:
                e = rows[1 - me][y - 1]
                m[1] -= e[0]
                e[1] -= m[0]
                rows = [[c for c in row if c[1] > 0] for row in rows]
    print(1 if hero[1] <= 0 else -1 if hero[0] <= 0 else 0)
    for side in (0, 1):
        print(hero[side])
        print(len(rows[side]), *(m[1] for m in rows[side]))


main()
