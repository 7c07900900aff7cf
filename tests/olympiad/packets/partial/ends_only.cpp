// Compares only the two ends of a packet, as if the row were sorted.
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
    vector<long long> ways(n + 1), before(n + 2);
    ways[0] = before[1] = 1;
    for (int i = 0, left = 0; i < n; i++) {
        while (abs(a[i] - a[left]) > d) left++;
        int end = max(0, i + 2 - m);
        if (left < end) ways[i + 1] = (before[end] - before[left] + MOD) % MOD;
        before[i + 2] = (before[i + 1] + ways[i + 1]) % MOD;
    }
    cout << ways[n] << '\n';
}
