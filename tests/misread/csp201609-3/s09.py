import sys

tok = iter(sys.stdin.read().split())


def num():
    return int(next(tok))


H = {1: 30, -1: 30}
R = {1: [], -1: []}
side = 1
for _ in range(num()):
    word = next(tok)
    if word == "summon":
        k = num() - 1
        R[side][k:k] = [[num(), num()]]
    elif word == "attack":
        m = R[side][num() - 1]
        k = num()
        if k:
            e = R[-side][k - 1]
            m[1], e[1] = m[1] - e[0], e[1] - m[0]
            for s in R:
                R[s] = [c for c in R[s] if c[1] > 0]
        else:
            H[-side] -= m[0]
    else:
        side = -side
if H[1] > H[-1]:
    print(1)
elif H[1] < H[-1]:
    print(-1)
else:
    print(0)
for s in (1, -1):
    print(H[s])
    print(len(R[s]), *(c[1] for c in R[s]))
