val = dict(zip("234567891JQKA", range(13), strict=False))
n = int(input())
d1 = [val[input()[0]] for i in range(n)]
m = int(input())
d2 = [val[input()[0]] for i in range(m)]

r = 0
pat = False
war1, war2 = [], []
while d1 and d2:
    c1 = d1.pop(0)
    c2 = d2.pop(0)
    if c1 == c2:
        if len(d1) < 4 or len(d2) < 4:
            pat = True
            break
        war1 = [c1, *d1[:3]]
        war2 = [c2, *d2[:3]]
        d1 = d1[3:]
        d2 = d2[3:]
        continue
    gain = [*war1, c1, *war2, c2]
    war1, war2 = [], []
    if c1 > c2:
        d1.extend(gain)
    else:
        d2.extend(gain)
    r += 1

if pat:
    print("PAT")
else:
    print(f"{1 if d1 else 2} {r}")
