// Walks over the cards of every event, which is too slow for long rows.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<long long> rank(n + 1);
    for (int i = 1; i <= n; i++) cin >> rank[i];
    while (q--) {
        int kind, l, r, d;
        cin >> kind >> l >> r;
        if (kind == 1) {
            cin >> d;
            for (int i = l; i <= r; i++) rank[i] += d;
        } else {
            int best = 1, run = 1;
            for (int i = l + 1; i <= r; i++) {
                run = rank[i] > rank[i - 1] ? run + 1 : 1;
                best = max(best, run);
            }
            cout << best << '\n';
        }
    }
}
