def read():
    return [int(t) for t in input().split()]


def battle(s1, s2):
    for moves in range(5000):
        if s1 == []:
            return f"{moves} 2"
        if s2 == []:
            return f"{moves} 1"
        if s1[0] > s2[0]:
            s1, s2 = [*s1[1:], s2[0], s1[0]], s2[1:]
        else:
            s1, s2 = s1[1:], [*s2[1:], s1[0], s2[0]]
    return "-1"


n = read()[0]
print(battle(read(), read()))
