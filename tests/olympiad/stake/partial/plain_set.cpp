// Keeps the losses in a set, which forgets the copies of a value.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> cards(n);
    for (int &card : cards) cin >> card;
    set<int> losses;
    long long chips = 0;
    int taken = 0;
    for (int card : cards) {
        if (card < 0) losses.insert(card);
        chips += card, taken++;
        if (chips < 0) {
            chips -= *losses.begin(), taken--;
            losses.erase(losses.begin());
        }
    }
    cout << taken << '\n';
}
