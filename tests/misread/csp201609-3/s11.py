from dataclasses import dataclass


@dataclass
class Unit:
    power: int
    health: int


heroes = [Unit(0, 30), Unit(0, 30)]
teams = [[], []]
active = 0
for _ in range(int(input())):
    name, *args = input().split()
    if name == "summon":
        place, power, health = map(int, args)
        teams[active].insert(place - 1, Unit(power, health))
    elif name == "attack":
        src, dst = map(int, args)
        striker = teams[active][src - 1]
        target = teams[active ^ 1][dst - 1] if dst else heroes[active ^ 1]
        striker.health -= target.power
        target.health -= striker.power
        teams = [[u for u in team if u.health > 0] for team in teams]
    else:
        active ^= 1

if heroes[0].health < 0:
    print(-1)
elif heroes[1].health < 0:
    print(1)
else:
    print(0)
for hero, team in zip(heroes, teams, strict=False):
    print(hero.health)
    print(len(team), *(u.health for u in team))
