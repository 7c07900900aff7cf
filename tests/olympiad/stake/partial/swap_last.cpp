// Gives back only the latest loss, where it should give back the worst.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> cards(n);
    for (int &card : cards) cin >> card;
    vector<int> losses;
    long long chips = 0;
    int taken = 0;
    for (int card : cards) {
        if (chips + card >= 0) {
            chips += card, taken++;
            if (card < 0) losses.push_back(card);
        } else if (!losses.empty() && losses.back() < card) {
            chips += card - losses.back();
            losses.back() = card;
        }
    }
    cout << taken << '\n';
}
