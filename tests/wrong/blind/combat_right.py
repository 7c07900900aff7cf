import sys


def play(a, b, recursive, sub=False):
    """Hands are bytes. Returns the winner (0 or 1) and their hand."""
    if sub and max(a) > max(b):
        return 0, a
    seen = set()
    while a and b:
        if (a, b) in seen:
            return 0, a
        seen.add((a, b))
        x, y = a[0], b[0]
        a, b = a[1:], b[1:]
        if recursive and len(a) >= x and len(b) >= y:
            second = play(a[:x], b[:y], True, True)[0]
        else:
            second = y > x
        if second:
            b += bytes((y, x))
        else:
            a += bytes((x, y))
    return (0, a) if a else (1, b)


def main():
    first, second = sys.stdin.read().split("Player 2:")
    a = bytes(map(int, first.split()[2:]))
    b = bytes(map(int, second.split()))
    for recursive in (False, True):
        hand = play(a, b, recursive)[1]
        print(sum(i * card for i, card in enumerate(reversed(hand), 1)))


main()
