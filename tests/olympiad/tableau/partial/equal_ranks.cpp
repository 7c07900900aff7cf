// Trusts the sorted order, and so lets a run step to a card of the same rank.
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
    int longest = 0;
    long long total = 0;
    for (auto [value, y, x] : order) {
        int best = 0;
        long long sum = 1;
        for (int d = 0; d < 4; d++) {
            int v = y + DY[d], u = x + DX[d];
            if (!length[v][u]) continue;
            if (length[v][u] > best) best = length[v][u], sum = 0;
            if (length[v][u] == best) sum += ways[v][u];
        }
        length[y][x] = best + 1;
        ways[y][x] = sum % MOD;
        if (length[y][x] > longest) longest = length[y][x], total = 0;
        if (length[y][x] == longest) total += ways[y][x];
    }
    cout << longest << ' ' << total % MOD << '\n';
}
