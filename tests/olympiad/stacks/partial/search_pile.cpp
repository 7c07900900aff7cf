// Walks through the pile for each question, which is too slow for large piles.
#include <bits/stdc++.h>
using namespace std;

int parent[100001];

int root(int card) { return parent[card] == card ? card : parent[card] = root(parent[card]); }

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<list<int>> piles(n + 1);
    for (int i = 1; i <= n; i++) piles[i] = {i}, parent[i] = i;
    while (q--) {
        int kind, a, b;
        cin >> kind >> a >> b;
        int x = root(a), y = root(b);
        if (kind == 1) {
            if (x != y) piles[y].splice(piles[y].end(), piles[x]), parent[x] = y;
        } else if (x != y) {
            cout << "-1\n";
        } else {
            int place = 0, i = 0, j = 0;
            for (int card : piles[x]) {
                if (card == a) i = place;
                if (card == b) j = place;
                place++;
            }
            cout << abs(i - j) - 1 << '\n';
        }
    }
}
