// Starts its search at 1, and so misses that there may be no habit.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k;
    string s;
    cin >> n >> k >> s;
    vector<int> z(n);
    z[0] = n;
    for (int i = 1, l = 0, r = 0; i < n; i++) {
        if (i < r) z[i] = min(r - i, z[i - l]);
        while (i + z[i] < n && s[z[i]] == s[i + z[i]]) z[i]++;
        if (i + z[i] > r) l = i, r = i + z[i];
    }
    auto copies = [&](int length) {
        int count = 0, vacant = 0;
        for (int i = 0; i < n; i++)
            if (i >= vacant && z[i] >= length) count++, vacant = i + length;
        return count;
    };
    int low = 1, high = n;
    while (low < high) {
        int length = (low + high + 1) / 2;
        if (copies(length) >= k) low = length;
        else high = length - 1;
    }
    cout << low << '\n';
}
