// Erases from a multiset by value, and so spends every card of that rank at once.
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
    multiset<int> hand;
    while (m--) {
        int rank;
        cin >> rank;
        hand.insert(rank);
    }
    long long total = 0;
    for (auto [bounty, rank] : table) {
        auto higher = hand.upper_bound(rank);
        if (higher == hand.end()) continue;
        int spent = *higher;
        hand.erase(spent);
        total += bounty;
    }
    cout << total << '\n';
}
