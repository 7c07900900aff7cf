class Player:
    def __init__(self):
        self.life = 30
        self.row = []

    def hit(self, d):
        self.life = max(0, self.life - d)

    def tidy(self):
        self.row = [m for m in self.row if m["hp"] > 0]

    def show(self):
        print(self.life)
        print(" ".join([str(len(self.row))] + [str(m["hp"]) for m in self.row]))


one, two = Player(), Player()
cur, opp = one, two
for _ in range(int(input())):
    op, *v = input().split()
    v = list(map(int, v))
    if op == "end":
        cur, opp = opp, cur
    elif op == "summon":
        cur.row.insert(v[0] - 1, {"at": v[1], "hp": v[2]})
    elif v[1] == 0:
        opp.hit(cur.row[v[0] - 1]["at"])
    else:
        a, d = cur.row[v[0] - 1], opp.row[v[1] - 1]
        a["hp"] -= d["at"]
        d["hp"] -= a["at"]
        cur.tidy()
        opp.tidy()
print(-1 if one.life <= 0 else 1 if two.life <= 0 else 0)
one.show()
two.show()
