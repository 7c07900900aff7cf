state = [{"hero": 30, "cards": []} for _ in range(2)]
who = False


def summon(position, health, attack):
    state[who]["cards"].insert(position - 1, {"h": health, "a": attack})


def attack(attacker, defender):
    own, foe = state[who]["cards"], state[not who]["cards"]
    c = own[attacker - 1]
    if not defender:
        state[not who]["hero"] -= c["a"]
        return
    d = foe[defender - 1]
    c["h"] -= d["a"]
    d["h"] -= c["a"]
    if c["h"] <= 0:
        del own[attacker - 1]
    if d["h"] <= 0:
        del foe[defender - 1]


def end():
    global who
    who = not who


table = {"summon": summon, "attack": attack, "end": end}
for _ in range(int(input())):
    parts = input().split()
    table[parts[0]](*map(int, parts[1:]))
print(1 if state[1]["hero"] <= 0 else (-1 if state[0]["hero"] <= 0 else 0))
for s in state:
    print(s["hero"])
    print(len(s["cards"]), *[c["h"] for c in s["cards"]])
