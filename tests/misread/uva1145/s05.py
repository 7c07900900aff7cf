import sys

order = "789TJQKA"
hands = [[order.index(ch) for ch in w] for w in sys.stdin.read().split()]
while len(hands) >= 2:
    A = hands.pop(0)
    B = hands.pop(0)
    desk = []
    cnt = 0
    while len(A) > 0 and len(B) > 0 and cnt < 4096:
        m = A.pop(0)
        k = B.pop(0)
        desk = [max(m, k), min(m, k), *desk]
        if m != k:
            (A if m > k else B).extend(desk)
            desk = []
            cnt += 1
    if len(A) == 0:
        print("B wins")
    elif len(B) == 0:
        print("A wins")
    elif len(A) == 0 and len(B) == 0:
        print("draw game")
    else:
        print("play forever")
