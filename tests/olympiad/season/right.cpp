// Sorts by last day, and finds by binary search the tournaments that end before each starts.
#include <bits/stdc++.h>
using namespace std;

struct Tournament {
    int s, e, prize;
};

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<Tournament> t(n);
    for (auto &[s, e, prize] : t) cin >> s >> e >> prize;
    sort(t.begin(), t.end(), [](auto &a, auto &b) { return a.e < b.e; });
    vector<long long> best(n + 1);
    for (int i = 0; i < n; i++) {
        int j = partition_point(t.begin(), t.begin() + i, [&](auto &x) { return x.e < t[i].s; }) -
                t.begin();
        best[i + 1] = max(best[i], best[j] + t[i].prize);
    }
    cout << best[n] << '\n';
}
