n = int(input())
att = [[0], [0]]
hp = [[30], [30]]
p, q = 0, 1
while n > 0:
    n -= 1
    s = input().split()
    if len(s) == 4:
        pos = int(s[1])
        att[p].insert(pos, int(s[2]))
        hp[p].insert(pos, int(s[3]))
    elif len(s) == 3:
        u = int(s[1])
        v = int(s[2])
        hp[p][u] -= att[q][v]
        hp[q][v] -= att[p][u]
        if hp[p][u] < 1:
            hp[p].pop(u)
        if v != 0 and hp[q][v] < 1:
            hp[q].pop(v)
    else:
        p, q = q, p
res = 0
if hp[0][0] < 1:
    res = -1
if hp[1][0] < 1:
    res = 1
print(res)
for z in hp:
    print(z[0])
    print(len(z) - 1, *z[1:])
