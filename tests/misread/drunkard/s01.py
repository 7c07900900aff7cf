f = list(map(int, input().split()))
s = list(map(int, input().split()))
n = 0
while f and s and n < 10**6:
    n += 1
    a, b = f.pop(0), s.pop(0)
    if a == 0 or (b != 0 and a > b):
        f += [a, b]
    else:
        s += [a, b]
if not s:
    print("first", n)
elif not f:
    print("second", n)
else:
    print("botva")
