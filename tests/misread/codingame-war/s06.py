class Hand:
    def __init__(self):
        size = int(input())
        names = [input().strip()[:-1] for _ in range(size)]
        self.cards = [int(v) if v.isdigit() else 11 + "JQKA".index(v) for v in names]
        self.played = []

    def lay(self, k):
        for _ in range(k):
            self.played.append(self.cards.pop(0))

    def collect(self, other):
        self.cards += self.played + other.played
        self.played, other.played = [], []


h1 = Hand()
h2 = Hand()
nb = 0
try:
    while h1.cards and h2.cards:
        h1.lay(1)
        h2.lay(1)
        while h1.played[-1] == h2.played[-1]:
            h1.lay(4)
            h2.lay(4)
        if h1.played[-1] > h2.played[-1]:
            h1.collect(h2)
        else:
            h2.collect(h1)
        nb += 1
    print("1" if h1.cards else "2", nb)
except IndexError:
    print("PAT")
