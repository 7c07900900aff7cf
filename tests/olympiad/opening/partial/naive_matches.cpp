// Matches the prefix afresh at every position, which is too slow on a repetitive record.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k;
    string s;
    cin >> n >> k >> s;
    vector<int> z(n);
    for (int i = 0; i < n; i++)
        while (i + z[i] < n && s[z[i]] == s[i + z[i]]) z[i]++;
    auto copies = [&](int length) {
        int count = 0, vacant = 0;
        for (int i = 0; i < n; i++)
            if (i >= vacant && z[i] >= length) count++, vacant = i + length;
        return count;
    };
    int low = 0, high = n;
    while (low < high) {
        int length = (low + high + 1) / 2;
        if (copies(length) >= k) low = length;
        else high = length - 1;
    }
    cout << low << '\n';
}
