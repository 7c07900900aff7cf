n = int(input())
hero = [30, 30]
board = [[], []]
me = 0
for _ in range(n):
    c = input().split()
    if c[0] == "summon":
        board[me].insert(int(c[1]) - 1, [int(c[2]), int(c[3])])
    elif c[0] == "attack":
        x, y = int(c[1]) - 1, int(c[2]) - 1
        a = board[me][x]
        if y == -1:
            hero[1 - me] -= a[0]
        else:
            b = board[1 - me][y]
            a[1] -= b[0]
            b[1] -= a[0]
            if a[1] < 0:
                del board[me][x]
            if b[1] < 0:
                del board[1 - me][y]
    else:
        me = 1 - me
print(1 if hero[1] <= 0 else -1 if hero[0] <= 0 else 0)
for p in (0, 1):
    print(hero[p])
    print(len(board[p]), *[m[1] for m in board[p]])
