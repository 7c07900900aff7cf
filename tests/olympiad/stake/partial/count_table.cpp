// Keeps the most chips for each number of cards taken, which takes quadratic time.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> cards(n);
    for (int &card : cards) cin >> card;
    vector<long long> best(n + 1, -1);
    best[0] = 0;
    for (int i = 0; i < n; i++)
        for (int k = i; k >= 0; k--)
            if (best[k] >= 0) best[k + 1] = max(best[k + 1], best[k] + cards[i]);
    int taken = n;
    while (best[taken] < 0) taken--;
    cout << taken << '\n';
}
