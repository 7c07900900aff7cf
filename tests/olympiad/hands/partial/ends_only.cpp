// Takes the ends of a hand for its lowest and highest ranks, as in a sorted row.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k, d;
    cin >> n >> k >> d;
    vector<int> a(n);
    for (int &rank : a) cin >> rank;
    long long total = 0;
    for (int l = 0, r = 0; r < n; r++) {
        while (a[r] - a[l] > d || (r - l >= k && a[r - k] == a[r])) l++;
        total += r - l + 1;
    }
    cout << total << '\n';
}
