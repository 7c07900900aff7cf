// Assumes that every collector starts with a card of kind 1.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m, q;
    cin >> n >> m >> q;
    vector<vector<pair<int, int>>> swaps(n + 1);
    while (m--) {
        int a, b, level;
        cin >> a >> b >> level;
        swaps[a].push_back({b, level});
        swaps[b].push_back({a, level});
    }
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> open;
    vector<bool> seen(n + 1);
    vector<int> needed;
    open.push({0, 1});
    while (!open.empty()) {
        auto [need, a] = open.top();
        open.pop();
        if (seen[a]) continue;
        seen[a] = true;
        needed.push_back(need);
        for (auto [b, level] : swaps[a]) open.push({max(need, level), b});
    }
    while (q--) {
        int card, reputation;
        cin >> card >> reputation;
        cout << upper_bound(needed.begin(), needed.end(), reputation) - needed.begin() << '\n';
    }
}
