// Walks back to the last tournament that fits, which is too slow when many overlap.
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
        int j = i;
        while (j > 0 && t[j - 1].e >= t[i].s) j--;
        best[i + 1] = max(best[i], best[j] + t[i].prize);
    }
    cout << best[n] << '\n';
}
