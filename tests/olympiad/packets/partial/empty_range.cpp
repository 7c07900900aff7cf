// Subtracts prefix sums even when no start for the last packet is possible.
#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m, d;
    cin >> n >> m >> d;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    vector<long long> ways(n + 1), before(n + 2);
    ways[0] = before[1] = 1;
    deque<int> low, high;
    for (int i = 0, left = 0; i < n; i++) {
        while (!low.empty() && a[low.back()] >= a[i]) low.pop_back();
        while (!high.empty() && a[high.back()] <= a[i]) high.pop_back();
        low.push_back(i);
        high.push_back(i);
        while (a[high.front()] - a[low.front()] > d) {
            if (low.front() == left) low.pop_front();
            if (high.front() == left) high.pop_front();
            left++;
        }
        int end = max(0, i + 2 - m);
        ways[i + 1] = (before[end] - before[left] + MOD) % MOD;
        before[i + 2] = (before[i + 1] + ways[i + 1]) % MOD;
    }
    cout << ways[n] << '\n';
}
