#include <iostream>
#include <queue>
#include <string>
using namespace std;
int main() {
    const string R = "789TJQKA";
    string s, t;
    while (cin >> s >> t) {
        queue<int> a, b, mid;
        for (char c : s) a.push(R.find(c));
        for (char c : t) b.push(R.find(c));
        int r = 0;
        while (!a.empty() && !b.empty() && r < 4096) {
            int x = a.front(), y = b.front();
            a.pop(); b.pop();
            if (x == y) { mid.push(x); mid.push(y); continue; }
            queue<int> &w = x > y ? a : b;
            w.push(max(x, y));
            w.push(min(x, y));
            for (; !mid.empty(); mid.pop()) w.push(mid.front());
            r++;
        }
        if (a.empty() && b.empty()) cout << "draw game\n";
        else if (b.empty()) cout << "A wins\n";
        else if (a.empty()) cout << "B wins\n";
        else cout << "play forever\n";
    }
}
