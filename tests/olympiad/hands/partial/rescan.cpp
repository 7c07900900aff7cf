// Rescans the hand whenever its lowest or highest rank leaves, which can be too slow.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k, d;
    cin >> n >> k >> d;
    vector<int> a(n);
    for (int &rank : a) cin >> rank;
    vector<int> ranks = a, id(n), held(n);
    sort(ranks.begin(), ranks.end());
    for (int i = 0; i < n; i++)
        id[i] = lower_bound(ranks.begin(), ranks.end(), a[i]) - ranks.begin();
    long long total = 0;
    int low = a[0], high = a[0];
    for (int l = 0, r = 0; r < n; r++) {
        held[id[r]]++;
        low = min(low, a[r]);
        high = max(high, a[r]);
        while (held[id[r]] > k || high - low > d) {
            int gone = l++;
            held[id[gone]]--;
            if (a[gone] == low || a[gone] == high) {
                low = *min_element(a.begin() + l, a.begin() + r + 1);
                high = *max_element(a.begin() + l, a.begin() + r + 1);
            }
        }
        total += r - l + 1;
    }
    cout << total << '\n';
}
