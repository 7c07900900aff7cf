// Takes the cards from the highest down, as if they could come in any order.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> cards(n);
    for (int &card : cards) cin >> card;
    sort(cards.rbegin(), cards.rend());
    long long chips = 0;
    int taken = 0;
    for (int card : cards)
        if (chips + card >= 0) chips += card, taken++;
    cout << taken << '\n';
}
