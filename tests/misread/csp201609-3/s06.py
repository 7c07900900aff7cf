def fight(mine, theirs, x, y):
    theirs[y][1] -= mine[x][0]
    if y > 0 and theirs[y][1] <= 0:
        theirs.pop(y)
        return
    mine[x][1] -= theirs[y][0]
    if mine[x][1] <= 0:
        mine.pop(x)


def main():
    sides = [[[0, 30]], [[0, 30]]]
    turn = 0
    for _ in range(int(input())):
        t = input().split()
        if t[0] == "summon":
            sides[turn % 2].insert(int(t[1]), [int(t[2]), int(t[3])])
        elif t[0] == "attack":
            fight(sides[turn % 2], sides[(turn + 1) % 2], int(t[1]), int(t[2]))
        else:
            turn += 1
    print(int(sides[1][0][1] <= 0) - int(sides[0][0][1] <= 0))
    for s in sides:
        print(s[0][1])
        print(len(s) - 1, *[h for a, h in s[1:]])


main()
