// Builds the sets anew for each reputation, which is too slow when many differ.
#include <bits/stdc++.h>
using namespace std;

vector<int> parent, kinds;

int root(int x) { return parent[x] == x ? x : parent[x] = root(parent[x]); }

void join(int a, int b) {
    a = root(a), b = root(b);
    if (a == b) return;
    if (kinds[a] > kinds[b]) swap(a, b);
    parent[a] = b;
    kinds[b] += kinds[a];
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m, q;
    cin >> n >> m >> q;
    vector<array<int, 3>> dealers(m);
    for (auto &[level, a, b] : dealers) cin >> a >> b >> level;
    map<int, vector<pair<int, int>>> collectors;
    for (int i = 0; i < q; i++) {
        int card, reputation;
        cin >> card >> reputation;
        collectors[reputation].push_back({card, i});
    }
    parent.resize(n + 1);
    vector<int> answers(q);
    for (auto &[reputation, group] : collectors) {
        iota(parent.begin(), parent.end(), 0);
        kinds.assign(n + 1, 1);
        for (auto [level, a, b] : dealers)
            if (level <= reputation) join(a, b);
        for (auto [card, i] : group) answers[i] = kinds[root(card)];
    }
    for (int answer : answers) cout << answer << '\n';
}
