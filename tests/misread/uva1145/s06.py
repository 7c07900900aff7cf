import sys


def play(a, b):
    seen = set()
    while a and b:
        key = (tuple(a), tuple(b))
        if key in seen:
            return "play forever"
        seen.add(key)
        pot = []
        while a and b:
            x, y = a.pop(0), b.pop(0)
            if x != y:
                winner = a if x > y else b
                winner += sorted((x, y), reverse=True) + pot
                break
            pot = [x, y, *pot]
            if a and b:
                pot = [a.pop(0), b.pop(0), *pot]
    return "A wins" if a else "B wins" if b else "draw game"


it = iter(sys.stdin.read().split())
for s in it:
    t = next(it)
    print(play(list(map("789TJQKA".find, s)), list(map("789TJQKA".find, t))))
