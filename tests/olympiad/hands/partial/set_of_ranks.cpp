// Forgets a rank when one copy leaves the hand, even if other copies stay.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k, d;
    cin >> n >> k >> d;
    vector<int> a(n);
    for (int &rank : a) cin >> rank;
    vector<int> ranks = a, id(n), held(n);
    sort(ranks.begin(), ranks.end());
    for (int i = 0; i < n; i++)
        id[i] = lower_bound(ranks.begin(), ranks.end(), a[i]) - ranks.begin();
    long long total = 0;
    set<int> hand;
    for (int l = 0, r = 0; r < n; r++) {
        auto too_wide = [&] {
            return !hand.empty() && max(a[r] - *hand.begin(), *hand.rbegin() - a[r]) > d;
        };
        while (held[id[r]] == k || too_wide()) {
            held[id[l]]--;
            hand.erase(a[l++]);
        }
        held[id[r]]++;
        hand.insert(a[r]);
        total += r - l + 1;
    }
    cout << total << '\n';
}
