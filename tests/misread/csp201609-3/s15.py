n = int(input())
first = [[30, 0]]
second = [[30, 0]]
flag = True
for _i in range(n):
    s = input().strip()
    a = first if flag else second
    b = second if flag else first
    if s.startswith("e"):
        flag = not flag
    elif s.startswith("s"):
        k = s.rfind(" ")
        a.insert(int(s[7]), [int(s[k + 1]), int(s[9:k])])
    else:
        x = int(s[7])
        y = int(s[9])
        a[x][0] = a[x][0] - b[y][1]
        b[y][0] = b[y][0] - a[x][1]
        if a[x][0] <= 0:
            del a[x]
        if b[y][0] <= 0 and y != 0:
            del b[y]
if second[0][0] <= 0:
    print("1")
elif first[0][0] <= 0:
    print("-1")
else:
    print("0")
for t in [first, second]:
    print(t[0][0])
    print(" ".join(map(str, [len(t) - 1] + [m[0] for m in t[1:]])))
