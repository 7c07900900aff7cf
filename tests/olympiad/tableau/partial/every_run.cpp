// Walks along every run, which is too slow when long runs branch.
#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007, DY[] = {0, 0, 1, -1}, DX[] = {1, -1, 0, 0};
int card[322][322], longest;
long long total;

void walk(int y, int x, int length) {
    if (length > longest) longest = length, total = 0;
    if (length == longest) total++;
    for (int d = 0; d < 4; d++)
        if (card[y + DY[d]][x + DX[d]] > card[y][x]) walk(y + DY[d], x + DX[d], length + 1);
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int r, c;
    cin >> r >> c;
    for (int y = 1; y <= r; y++)
        for (int x = 1; x <= c; x++) cin >> card[y][x];
    for (int y = 1; y <= r; y++)
        for (int x = 1; x <= c; x++) walk(y, x, 1);
    cout << longest << ' ' << total % MOD << '\n';
}
