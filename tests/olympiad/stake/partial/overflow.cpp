// Keeps the chips in 32 bits.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> cards(n);
    for (int &card : cards) cin >> card;
    priority_queue<int, vector<int>, greater<>> taken;
    int chips = 0;
    for (int card : cards) {
        taken.push(card);
        chips += card;
        if (chips < 0) chips -= taken.top(), taken.pop();
    }
    cout << taken.size() << '\n';
}
