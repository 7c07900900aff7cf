// Keeps only the last of the dealers who swap the same two kinds.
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
    map<pair<int, int>, int> levels;
    while (m--) {
        int a, b, level;
        cin >> a >> b >> level;
        levels[{min(a, b), max(a, b)}] = level;
    }
    vector<array<int, 3>> dealers;
    for (auto [ends, level] : levels) dealers.push_back({level, ends.first, ends.second});
    m = dealers.size();
    vector<array<int, 3>> collectors(q);
    for (int i = 0; i < q; i++) {
        int card, reputation;
        cin >> card >> reputation;
        collectors[i] = {reputation, card, i};
    }
    sort(dealers.begin(), dealers.end());
    sort(collectors.begin(), collectors.end());
    parent.resize(n + 1);
    iota(parent.begin(), parent.end(), 0);
    kinds.assign(n + 1, 1);
    vector<int> answers(q);
    int j = 0;
    for (auto [reputation, card, i] : collectors) {
        for (; j < m && dealers[j][0] <= reputation; j++) join(dealers[j][1], dealers[j][2]);
        answers[i] = kinds[root(card)];
    }
    for (int answer : answers) cout << answer << '\n';
}
