// Moves every player door by door, which is too slow for rich players in a deep tree.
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
    for (int i = 1; i <= n; i++) {
        int at = i;
        hands[at]++;
        while (at > 1 && chips[i] >= toll[at]) {
            chips[i] -= toll[at];
            at = parent[at];
            hands[at]++;
        }
    }
    for (int i = 1; i <= n; i++) cout << hands[i] << (i < n ? ' ' : '\n');
}
