// Always enters the tournament that ends first, and uses the prizes only to break ties.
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
    sort(t.begin(), t.end(),
         [](auto &a, auto &b) { return a.e != b.e ? a.e < b.e : a.prize > b.prize; });
    long long total = 0;
    int busy = 0;
    for (auto [s, e, prize] : t)
        if (s > busy) total += prize, busy = e;
    cout << total << '\n';
}
