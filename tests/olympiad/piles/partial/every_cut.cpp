// Lists the ways one by one, which is too slow if there are many.
#include <bits/stdc++.h>
using namespace std;

int n, a, b;
vector<int> cards;

long long cuts(int start) {
    if (start == n) return 1;
    long long ways = 0, pile = 0;
    for (int i = start; i < n && (pile += cards[i]) <= b; i++)
        if (pile >= a) ways += cuts(i + 1);
    return ways % 998244353;
}

long long solve() {
    cin >> n >> a >> b;
    cards.resize(n);
    for (int &card : cards) cin >> card;
    return cuts(0);
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int decks;
    cin >> decks;
    while (decks--) cout << solve() << '\n';
}
