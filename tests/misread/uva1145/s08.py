import sys

tr = str.maketrans("789TJQKA", "abcdefgh")
w = sys.stdin.read().translate(tr).split()
for g in range(len(w) // 2):
    q, r = w[2 * g], w[2 * g + 1]
    history = set()
    held = ""
    ans = None
    while q and r:
        if held == "":
            if q in history:
                ans = "play forever"
                break
            history.add(q)
        held = max(q[0], r[0]) + min(q[0], r[0]) + held
        if q[0] > r[0]:
            q, held = q + held, ""
        elif r[0] > q[0]:
            r, held = r + held, ""
        q, r = q[1:], r[1:]
    if ans is None:
        ans = "draw game" if q == r else "A wins" if q else "B wins"
    print(ans)
