// Lists every way to cut the row, which takes exponential time.
#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m, d;
    cin >> n >> m >> d;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    function<long long(int)> ways = [&](int from) -> long long {
        if (from == n) return 1;
        long long total = 0;
        int low = INT_MAX, high = 0;
        for (int i = from; i < n; i++) {
            low = min(low, a[i]);
            high = max(high, a[i]);
            if (high - low > d) break;
            if (i - from + 1 >= m) total += ways(i + 1);
        }
        return total % MOD;
    };
    cout << ways(0) << '\n';
}
