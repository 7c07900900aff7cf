// Takes every toll to be one chip.
#include <bits/stdc++.h>
using namespace std;

const int LEVELS = 18;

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
    for (int i = 2; i <= n; i++) depth[i] = depth[parent[i]] + 1;
    vector<vector<int>> up(LEVELS, parent);
    for (int k = 1; k < LEVELS; k++)
        for (int i = 1; i <= n; i++) up[k][i] = up[k - 1][up[k - 1][i]];
    vector<int> last(n + 1);
    iota(last.begin(), last.end(), 0);
    for (int k = LEVELS - 1; k >= 0; k--)
        for (int i = 1; i <= n; i++) {
            int to = up[k][last[i]];
            if (to && depth[i] - depth[to] <= chips[i]) last[i] = to;
        }
    for (int i = 1; i <= n; i++) hands[i]++, hands[parent[last[i]]]--;
    for (int i = n; i > 1; i--) hands[parent[i]] += hands[i];
    for (int i = 1; i <= n; i++) cout << hands[i] << (i < n ? ' ' : '\n');
}
