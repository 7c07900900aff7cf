// Counts the hand by rank, and knows no rank above 13.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<pair<int, int>> table(n);
    for (auto &[bounty, rank] : table) cin >> rank >> bounty;
    sort(table.rbegin(), table.rend());
    int held[14] = {};
    while (m--) {
        int rank;
        cin >> rank;
        held[min(rank, 13)]++;
    }
    long long total = 0;
    for (auto [bounty, rank] : table) {
        int higher = rank + 1;
        while (higher <= 13 && !held[higher]) higher++;
        if (higher <= 13) held[higher]--, total += bounty;
    }
    cout << total << '\n';
}
