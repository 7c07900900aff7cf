faces = {"J": 11, "Q": 12, "K": 13, "A": 14}


def deck():
    res = []
    for _i in range(int(input())):
        c = input()[0]
        res.append(faces[c] if c in faces else int(c))
    return res


p1 = deck()
p2 = deck()
rounds = 0
while p1 and p2:
    i = 0
    while p1[i] == p2[i]:
        i += 4
        if i >= len(p1) or i >= len(p2):
            print("PAT")
            raise SystemExit
    loot = p1[: i + 1] + p2[: i + 1]
    won = p1[i] > p2[i]
    p1, p2 = p1[i + 1 :], p2[i + 1 :]
    if won:
        p1 += loot
    else:
        p2 += loot
    rounds += 1
print(1 if p1 else 2, rounds)
