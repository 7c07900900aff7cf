from collections import deque


def beats(x, y):
    if {x, y} == {0, 9}:
        return x == 0
    return x > y


one = deque(int(c) for c in input().split())
two = deque(int(c) for c in input().split())
for move in range(1, 1000001):
    x = one.popleft()
    y = two.popleft()
    if beats(x, y):
        one.append(x)
        one.append(y)
    else:
        two.append(y)
        two.append(x)
    if not one or not two:
        print("first" if one else "second", move)
        break
else:
    print("botva")
