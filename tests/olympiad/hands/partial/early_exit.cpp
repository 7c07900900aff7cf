// Extends every hand until it is unfair, which is too slow if fair hands are long.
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
    for (int l = 0; l < n; l++) {
        int low = a[l], high = a[l], r = l;
        for (; r < n; r++) {
            low = min(low, a[r]);
            high = max(high, a[r]);
            if (high - low > d || held[id[r]] == k) break;
            held[id[r]]++;
        }
        total += r - l;
        for (int i = l; i < r; i++) held[id[i]] = 0;
    }
    cout << total << '\n';
}
