#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, k, x;
    queue<int> q[2];
    cin >> n;
    for (int i = 0; i < 2; i++)
        for (cin >> k; k--;) { cin >> x; q[i].push(x); }
    for (int f = 1; f <= n * n; f++) {
        int w = q[1].front() > q[0].front();
        q[w].push(q[!w].front());
        q[w].push(q[w].front());
        q[0].pop(); q[1].pop();
        if (q[!w].empty()) { cout << f << " " << w + 1 << endl; return 0; }
    }
    cout << -1 << endl;
}
