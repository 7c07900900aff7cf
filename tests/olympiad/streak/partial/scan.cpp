// Scans the range of every question, which is too slow on long rows.
#include <bits/stdc++.h>
using namespace std;

int card[100001];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    for (int i = 1; i <= n; i++) cin >> card[i];
    while (q--) {
        int kind, x, y;
        cin >> kind >> x >> y;
        if (kind == 1) {
            card[x] = y;
            continue;
        }
        long long best = LLONG_MIN, here = 0;
        for (int i = x; i <= y; i++) {
            here = max(here, 0LL) + card[i];
            best = max(best, here);
        }
        cout << best << '\n';
    }
}
