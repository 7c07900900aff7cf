import sys

lines = sys.stdin.read().splitlines()
h1 = h2 = 30
r1, r2 = [], []
for line in lines[1 : int(lines[0]) + 1]:
    w = line.split()
    if w[0] == "end":
        h1, h2 = h2, h1
        r1, r2 = r2, r1
    if w[0] == "summon":
        r1.insert(int(w[1]) - 1, [int(w[2]), int(w[3])])
    if w[0] == "attack":
        i, j = int(w[1]), int(w[2])
        if j == 0:
            h2 -= r1[i - 1][0]
            continue
        r1[i - 1][1] -= r2[j - 1][0]
        r2[j - 1][1] -= r1[i - 1][0]
        if r1[i - 1][1] <= 0:
            r1.pop(i - 1)
        if r2[j - 1][1] <= 0:
            r2.pop(j - 1)
if h2 <= 0:
    print(1)
elif h1 <= 0:
    print(-1)
else:
    print(0)
print(h1)
print(len(r1), *(x[1] for x in r1))
print(h2)
print(len(r2), *(x[1] for x in r2))
