// Tries every start of the last packet, which is too slow when packets can be long.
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
    vector<long long> ways(n + 1);
    ways[0] = 1;
    for (int i = 1; i <= n; i++) {
        int low = INT_MAX, high = 0;
        for (int j = i - 1; j >= 0; j--) {
            low = min(low, a[j]);
            high = max(high, a[j]);
            if (high - low > d) break;
            if (i - j >= m) ways[i] += ways[j];
        }
        ways[i] %= MOD;
    }
    cout << ways[n] << '\n';
}
