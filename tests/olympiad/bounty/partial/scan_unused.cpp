// Walks up the hand to an unused card, which is too slow when many in a row are used.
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
    vector<int> hand(m);
    for (int &rank : hand) cin >> rank;
    sort(hand.begin(), hand.end());
    vector<bool> used(m);
    long long total = 0;
    for (auto [bounty, rank] : table) {
        int j = upper_bound(hand.begin(), hand.end(), rank) - hand.begin();
        while (j < m && used[j]) j++;
        if (j < m) used[j] = true, total += bounty;
    }
    cout << total << '\n';
}
