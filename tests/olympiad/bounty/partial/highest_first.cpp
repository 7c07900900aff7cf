// Always captures the highest rank that it can, and uses the bounties only to break ties.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<pair<int, int>> table(n);
    for (auto &[rank, bounty] : table) cin >> rank >> bounty;
    vector<int> hand(m);
    for (int &rank : hand) cin >> rank;
    sort(table.rbegin(), table.rend());
    sort(hand.rbegin(), hand.rend());
    long long total = 0;
    int j = 0;
    for (auto [rank, bounty] : table)
        if (j < m && hand[j] > rank) total += bounty, j++;
    cout << total << '\n';
}
