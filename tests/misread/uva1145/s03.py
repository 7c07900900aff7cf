import sys

VALUE = {c: i for i, c in enumerate("789TJQKA")}


def game(p, q):
    for _ in range(500):
        table = ""
        while True:
            if not p and not q:
                return "draw game"
            if not p:
                return "B wins"
            if not q:
                return "A wins"
            c, d, p, q = p[0], q[0], p[1:], q[1:]
            if VALUE[c] > VALUE[d]:
                p += c + d + table
                break
            if VALUE[c] < VALUE[d]:
                q += d + c + table
                break
            table = c + d + table
    return "play forever"


data = sys.stdin.read().split()
for p, q in zip(data[::2], data[1::2], strict=False):
    print(game(p, q))
