N = int(input())
ops = [input().split() for i in range(N)]
blood = [30, 30]
sc = [[], []]
f = 0
for o in ops:
    g = (f + 1) % 2
    if o[0] == "summon":
        sc[f].insert(int(o[1]), (int(o[2]), int(o[3])))
    elif o[0] == "end":
        f = g
    else:
        i = int(o[1]) - 1
        a1, b1 = sc[f][i]
        if o[2] == "0":
            blood[g] -= a1
        else:
            j = int(o[2]) - 1
            a2, b2 = sc[g][j]
            sc[f][i : i + 1] = [(a1, b1 - a2)] if b1 > a2 else []
            sc[g][j : j + 1] = [(a2, b2 - a1)] if b2 > a1 else []
if min(blood) > 0:
    print(0)
else:
    print(1 if blood[0] > 0 else -1)
for k in range(2):
    print(blood[k])
    out = str(len(sc[k]))
    for _a, b in sc[k]:
        out += " " + str(b)
    print(out)
