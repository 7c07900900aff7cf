// Searches the graph for each collector, which is too slow when many reach far.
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
    vector<int> seen(n + 1, -1), reached;
    for (int i = 0; i < q; i++) {
        int card, reputation;
        cin >> card >> reputation;
        reached = {card};
        seen[card] = i;
        for (size_t j = 0; j < reached.size(); j++)
            for (auto [b, level] : swaps[reached[j]])
                if (level <= reputation && seen[b] != i) seen[b] = i, reached.push_back(b);
        cout << reached.size() << '\n';
    }
}
