// Keeps the distances in 32 bits.
#include <bits/stdc++.h>
using namespace std;

using Chips = int;
const Chips FAR = 1e9;

struct Aisle {
    int u, v, cost;
};

int n, m;
vector<vector<pair<int, int>>> exits;

vector<Chips> distances(int start) {
    vector<Chips> best(n + 1, FAR);
    priority_queue<pair<Chips, int>, vector<pair<Chips, int>>, greater<>> heap;
    heap.push({best[start] = 0, start});
    while (!heap.empty()) {
        auto [chips, u] = heap.top();
        heap.pop();
        if (chips > best[u]) continue;
        for (auto [v, cost] : exits[u])
            if (chips + cost < best[v]) heap.push({best[v] = chips + cost, v});
    }
    return best;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> m;
    exits.resize(n + 1);
    vector<Aisle> aisles(m);
    for (auto &[u, v, cost] : aisles) {
        cin >> u >> v >> cost;
        exits[u].push_back({v, cost});
        exits[v].push_back({u, cost});
    }
    auto from = distances(1), to = distances(n);
    Chips answer = FAR;
    for (auto [u, v, cost] : aisles) answer = min({answer, from[u] + to[v], from[v] + to[u]});
    cout << answer << '\n';
}
