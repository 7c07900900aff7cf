// Keeps the total in 32 bits.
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
    sort(table.begin(), table.end());
    sort(hand.begin(), hand.end());
    priority_queue<int> beaten;
    int total = 0;
    int j = 0;
    for (int rank : hand) {
        while (j < n && table[j].first < rank) beaten.push(table[j++].second);
        if (!beaten.empty()) total += beaten.top(), beaten.pop();
    }
    cout << total << '\n';
}
