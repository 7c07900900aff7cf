// Tries every start of the last pile, which is too slow if piles can be long.
#include <bits/stdc++.h>
using namespace std;

const int MOD = 998244353;

long long solve() {
    int n, a, b;
    cin >> n >> a >> b;
    vector<long long> sum(n + 1), ways(n + 1);
    ways[0] = 1;
    for (int i = 1; i <= n; i++) {
        cin >> sum[i];
        sum[i] += sum[i - 1];
        for (int j = i - 1; j >= 0 && sum[i] - sum[j] <= b; j--)
            if (sum[i] - sum[j] >= a) ways[i] = (ways[i] + ways[j]) % MOD;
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
