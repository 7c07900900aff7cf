#include <bits/stdc++.h>
using namespace std;
#define pii pair<int,int>
deque<pii> d[2];
int life[2] = {30, 30};
int main()
{
    int n, now = 0; cin >> n;
    string op;
    while (n-- && cin >> op)
    {
        if (op == "end") { now = 1 - now; continue; }
        auto &A = d[now], &B = d[1 - now];
        int x, y, z;
        if (op == "summon")
        {
            cin >> x >> y >> z;
            A.insert(A.begin() + (x - 1), pii(y, z));
            continue;
        }
        cin >> x >> y; x--; y--;
        if (y < 0) { life[1 - now] -= A[x].first; continue; }
        A[x].second -= B[y].first;
        B[y].second -= A[x].first;
        if (A[x].second <= 0) A.erase(A.begin() + x);
        else if (B[y].second <= 0) B.erase(B.begin() + y);
    }
    cout << (life[0] <= 0 ? -1 : life[1] <= 0 ? 1 : 0) << "\n";
    for (int i : {0, 1})
    {
        cout << life[i] << "\n" << d[i].size();
        for (pii e : d[i]) cout << ' ' << e.second;
        cout << "\n";
    }
}
