from collections import deque

input()
_, *first = input().split()
_, *second = input().split()
first, second = deque(first), deque(second)
visited = set()
while first and second:
    state = (tuple(first), tuple(second))
    if state in visited:
        print(-1)
        break
    visited.add(state)
    u, v = first.popleft(), second.popleft()
    if u > v:
        first.extend((v, u))
    else:
        second.extend((u, v))
else:
    print(len(visited), 2 if second else 1)
