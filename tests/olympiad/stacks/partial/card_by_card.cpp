// Moves a pile card by card, which is too slow when large piles move often.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<vector<int>> piles(n + 1);
    vector<int> pile(n + 1), place(n + 1);
    for (int i = 1; i <= n; i++) piles[i] = {i}, pile[i] = i;
    while (q--) {
        int kind, a, b;
        cin >> kind >> a >> b;
        int x = pile[a], y = pile[b];
        if (kind == 2) {
            cout << (x == y ? abs(place[a] - place[b]) - 1 : -1) << '\n';
        } else if (x != y) {
            for (int card : piles[x]) {
                pile[card] = y;
                place[card] = piles[y].size();
                piles[y].push_back(card);
            }
            vector<int>().swap(piles[x]);
        }
    }
}
