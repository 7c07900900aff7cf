// Restarts the match at a mismatch, and so misses a copy that begins inside a failed one.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k;
    string s;
    cin >> n >> k >> s;
    auto copies = [&](int length) {
        int count = 0, matched = 0;
        for (char c : s) {
            matched = c == s[matched] ? matched + 1 : c == s[0];
            if (matched == length) count++, matched = 0;
        }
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
