// Counts a run only when it takes a step, and so finds none if all ranks are equal.
#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007, DY[] = {0, 0, 1, -1}, DX[] = {1, -1, 0, 0};
int card[322][322], length[322][322];
long long ways[322][322];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int r, c;
    cin >> r >> c;
    vector<array<int, 3>> order;
    for (int y = 1; y <= r; y++)
        for (int x = 1; x <= c; x++) {
            cin >> card[y][x];
            order.push_back({card[y][x], y, x});
        }
    sort(order.begin(), order.end());
    for (auto [value, y, x] : order) length[y][x] = ways[y][x] = 1;
    int longest = 1;
    long long total = 0;
    for (auto [value, y, x] : order)
        for (int d = 0; d < 4; d++) {
            int v = y + DY[d], u = x + DX[d], cards = length[y][x] + 1;
            if (card[v][u] <= value) continue;
            if (cards > length[v][u]) length[v][u] = cards, ways[v][u] = 0;
            if (cards == length[v][u]) ways[v][u] = (ways[v][u] + ways[y][x]) % MOD;
            if (cards > longest) longest = cards, total = 0;
            if (cards == longest) total += ways[y][x];
        }
    cout << longest << ' ' << total % MOD << '\n';
}
