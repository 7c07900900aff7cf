// Reads only the first row.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int r, c;
    cin >> r >> c;
    vector<int> card(c);
    for (int &value : card) cin >> value;
    map<int, int> runs{{1, c}};
    for (int direction = 0; direction < 2; direction++) {
        for (int x = 1, length = 1; x < c; x++) {
            length = card[x] > card[x - 1] ? length + 1 : 1;
            if (length > 1) runs[length]++;
        }
        reverse(card.begin(), card.end());
    }
    cout << runs.rbegin()->first << ' ' << runs.rbegin()->second << '\n';
}
