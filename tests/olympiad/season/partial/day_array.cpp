// Indexes arrays by day, and so runs past their ends after day 100,000.
#include <bits/stdc++.h>
using namespace std;

const int DAYS = 100000;
vector<pair<int, int>> ending[DAYS + 1];
long long best[DAYS + 1];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    while (n--) {
        int s, e, prize;
        cin >> s >> e >> prize;
        ending[e].push_back({s, prize});
    }
    for (int day = 1; day <= DAYS; day++) {
        best[day] = best[day - 1];
        for (auto [s, prize] : ending[day]) best[day] = max(best[day], best[s - 1] + prize);
    }
    cout << best[DAYS] << '\n';
}
