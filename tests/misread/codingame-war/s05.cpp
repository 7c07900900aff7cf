#include <bits/stdc++.h>
using namespace std;
typedef queue<int> Q;
void mv(Q &from, Q &to, int k) { while (k--) { to.push(from.front()); from.pop(); } }
Q load() {
    Q q; int n; cin >> n;
    for (int i = 0; i < n; i++) {
        string s; cin >> s; s.pop_back();
        q.push(s == "A" ? 14 : s == "K" ? 13 : s == "Q" ? 12 : s == "J" ? 11 : stoi(s));
    }
    return q;
}
int main() {
    Q p1 = load(), p2 = load(), w1, w2;
    int manche = 0;
    while (p1.size() && p2.size()) {
        int c1 = p1.front(), c2 = p2.front();
        mv(p1, w1, 1); mv(p2, w2, 1);
        if (c1 != c2) {
            Q &g = c1 > c2 ? p1 : p2;
            mv(w1, g, w1.size()); mv(w2, g, w2.size());
            manche++;
        } else if (p1.size() < 3 || p2.size() < 3) {
            cout << "PAT\n";
            return 0;
        } else {
            mv(p1, w1, 3); mv(p2, w2, 3);
        }
    }
    cout << (p1.size() ? "1 " : "2 ") << manche << "\n";
}
