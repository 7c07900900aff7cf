// Has counters only for the ranks from 1 to 13.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k, d;
    cin >> n >> k >> d;
    vector<int> a(n);
    for (int &rank : a) cin >> rank;
    array<int, 14> held{};
    auto spread = [&] {
        int low = 1, high = 13;
        while (!held[low]) low++;
        while (!held[high]) high--;
        return high - low;
    };
    long long total = 0;
    for (int l = 0, r = 0; r < n; r++) {
        held.at(a[r])++;
        while (held[a[r]] > k || spread() > d) held[a[l++]]--;
        total += r - l + 1;
    }
    cout << total << '\n';
}
