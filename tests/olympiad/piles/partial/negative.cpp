// Subtracts remainders without adding the modulus, so an answer can be negative.
#include <bits/stdc++.h>
using namespace std;

const int MOD = 998244353;

long long solve() {
    int n, a, b;
    cin >> n >> a >> b;
    vector<long long> sum(n + 1);
    vector<long long> ways(n + 1), before(n + 2);
    ways[0] = before[1] = 1;
    for (int i = 1; i <= n; i++) {
        cin >> sum[i];
        sum[i] += sum[i - 1];
        int first = lower_bound(sum.begin(), sum.begin() + i, sum[i] - b) - sum.begin();
        int last = upper_bound(sum.begin(), sum.begin() + i, sum[i] - a) - sum.begin();
        ways[i] = (before[last] - before[first]) % MOD;
        before[i + 1] = (before[i] + ways[i]) % MOD;
    }
    return ways[n];
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int decks;
    cin >> decks;
    while (decks--) cout << solve() << '\n';
}
