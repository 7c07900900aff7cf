// Keeps only the richest of the tournaments that end on the same day.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    map<int, pair<int, int>> ending;
    while (n--) {
        int s, e, prize;
        cin >> s >> e >> prize;
        ending[e] = max(ending[e], {prize, s});
    }
    map<int, long long> best{{0, 0}};
    long long total = 0;
    for (auto [e, tournament] : ending) {
        auto [prize, s] = tournament;
        total = max(total, prev(best.lower_bound(s))->second + prize);
        best[e] = total;
    }
    cout << total << '\n';
}
