// Counts the hands in 32 bits.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k, d;
    cin >> n >> k >> d;
    vector<int> a(n);
    for (int &rank : a) cin >> rank;
    map<int, int> held;
    int total = 0;
    for (int l = 0, r = 0; r < n; r++) {
        held[a[r]]++;
        while (held[a[r]] > k || held.rbegin()->first - held.begin()->first > d) {
            if (--held[a[l]] == 0) held.erase(a[l]);
            l++;
        }
        total += r - l + 1;
    }
    cout << total << '\n';
}
