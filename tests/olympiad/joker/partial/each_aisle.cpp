// Searches anew with the joker on each aisle, which is too slow for many aisles.
#include <bits/stdc++.h>
using namespace std;

using Chips = long long;
const Chips FAR = 1e18;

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
    Chips answer = FAR;
    for (auto [u, v, cost] : aisles) {
        exits[u].push_back({v, 0});
        exits[v].push_back({u, 0});
        answer = min(answer, distances(1)[n]);
        exits[u].pop_back();
        exits[v].pop_back();
    }
    cout << answer << '\n';
}
