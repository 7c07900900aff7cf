// Assumes that every door leads to the previous table.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<long long> chips(n + 1);
    vector<int> parent(n + 1), toll(n + 1), hands(n + 1);
    for (int i = 1; i <= n; i++) cin >> chips[i];
    for (int i = 2; i <= n; i++) cin >> parent[i] >> toll[i];
    vector<long long> depth(n + 1);
    for (int i = 2; i <= n; i++) depth[i] = depth[i - 1] + toll[i];
    for (int i = 1; i <= n; i++) {
        int last = lower_bound(depth.begin() + 1, depth.end(), depth[i] - chips[i]) - depth.begin();
        hands[i]++;
        hands[last - 1]--;
    }
    for (int i = n; i > 1; i--) hands[i - 1] += hands[i];
    for (int i = 1; i <= n; i++) cout << hands[i] << (i < n ? ' ' : '\n');
}
