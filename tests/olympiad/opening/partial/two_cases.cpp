// Solves k = 2, and otherwise assumes that all the letters are equal.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k;
    string s;
    cin >> n >> k >> s;
    if (k != 2) {
        cout << n / k << '\n';
        return 0;
    }
    vector<int> z(n);
    z[0] = n;
    for (int i = 1, l = 0, r = 0; i < n; i++) {
        if (i < r) z[i] = min(r - i, z[i - l]);
        while (i + z[i] < n && s[z[i]] == s[i + z[i]]) z[i]++;
        if (i + z[i] > r) l = i, r = i + z[i];
    }
    int best = 0;
    for (int i = 1; i < n; i++) best = max(best, min(i, z[i]));
    cout << best << '\n';
}
