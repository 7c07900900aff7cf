import sys

t = sys.stdin.read().split()
n = int(t[0])


def score(card):
    return "234567891JQKA".index(card[0])


left = [score(c) for c in t[1 : n + 1]]
right = [score(c) for c in t[n + 2 :]]
total = 0
while left and right:
    total += 1
    sl, sr = [left.pop(0)], [right.pop(0)]
    while sl[-1] == sr[-1]:
        if len(left) < 4 and len(right) < 4:
            print("PAT")
            sys.exit()
        if len(left) < 4 or len(right) < 4:
            print(2 if len(left) < 4 else 1, total)
            sys.exit()
        sl += left[:4]
        sr += right[:4]
        del left[:4], right[:4]
    if sl[-1] > sr[-1]:
        left += sl + sr
    else:
        right += sl + sr
print(2 if right else 1, total)
